package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
)

// kernel computes the schedules of two blocks at once, between the first block's rounds, which run
// on general registers. A round is 22 integer operations, so four ALUs need 5.5 cycles for it.
// The idea is from Gueron and Krasnov, "Parallelizing message schedules".
type kernel struct {
	variant
	state merkle.Words
	bXorC Register
	sums  Mem // words plus constants: 16 bytes of the first block's, then 16 of the second's, and so on
}

func avx2(v variant) {
	k := kernel{variant: v, bXorC: v.register()}
	for range 8 {
		k.state = append(k.state, v.register())
	}
	merkle.Frame{
		Name: "compressAVX2", Doc: "with a vector message schedule", BlockSize: 16 * v.wordSize, BigEndian: true, AVX: true,
		Load: func(src Mem) {
			for i, word := range k.state {
				k.mov(src.Offset(i*k.wordSize), word)
				k.bswap(word)
			}
		},
		Blocks: k.pair,
		Store: func(dst Mem) {
			for i, word := range k.state {
				k.bswap(word)
				k.mov(word, dst.Offset(i*k.wordSize))
			}
		},
	}.Emit()
}

func (k *kernel) pair(at GPVirtual, end Mem) {
	blockSize, sumsSize := 16*k.wordSize, 2*k.rounds*k.wordSize
	before, savedAt, limit := AllocLocal(8*k.wordSize), AllocLocal(8), AllocLocal(8)
	w := merkle.LoadPair(at, end, blockSize, k.byteSwap)
	MOVQ(at, savedAt)
	k.sums = merkle.Scratch(sumsSize)
	cursor, constants := k.sums.Base, Mem{Base: GP64()}
	setLimit := func(ahead int) {
		t := GP64()
		LEAQ(k.sums.Offset(ahead), t)
		MOVQ(t, limit)
	}
	begin := func() {
		for i, word := range k.state {
			k.mov(word, before.Offset(i*k.wordSize))
		}
		k.mov(k.state[1], k.bXorC)
		k.xor(k.state[2], k.bXorC)
	}
	storeSums := func(q *queue, words VecVirtual, i int) {
		sum := YMM()
		*q = append(*q, func() { VBROADCASTI128(constants.Offset(16*i), sum) })
		emit(q, k.addVectors, words, sum, sum)
		*q = append(*q, func() { VMOVDQA(sum, k.sums.Offset(32*i)) })
	}

	LEAQ(cubeRoots, constants.Base)
	var first queue
	for i, words := range w {
		storeSums(&first, words, i)
	}
	first.run(len(first))
	begin()
	setLimit(sumsSize - 2*blockSize)

	Label("scheduling")
	perVector := 16 / k.wordSize
	for i := range w {
		var vector queue
		k.extend(&vector, append(w[i:], w[:i]...))
		storeSums(&vector, w[i], len(w)+i)
		k.runRounds(i*perVector, perVector, whileScheduling, vector)
	}
	ADDQ(U32(blockSize), constants.Base)
	ADDQ(U32(2*blockSize), cursor)
	CMPQ(cursor, limit)
	JB(LabelRef("scheduling"))

	Comment("The first block's last 16 rounds, and all of the second's")
	setLimit(2 * blockSize)
	Label("scheduled")
	k.runRounds(0, 8, onceScheduled, nil)
	ADDQ(U32(blockSize), cursor)
	CMPQ(cursor, limit)
	JB(LabelRef("scheduled"))

	for i, word := range k.state {
		k.add(before.Offset(i*k.wordSize), word)
	}
	MOVQ(savedAt, at)
	ADDQ(U32(blockSize), at)
	TESTQ(U32(16), cursor)
	JNZ(LabelRef("paired"))
	CMPQ(at, end)
	JAE(LabelRef("paired"))
	MOVQ(at, savedAt)
	SUBQ(U32(sumsSize-16), cursor)
	begin()
	JMP(LabelRef("scheduled"))
	Label("paired")
}
