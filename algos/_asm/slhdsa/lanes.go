package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// inLanes gives each block one lane of AVX2's vectors: eight for SHA-256, and four for SHA-512.
func (v variant) inLanes() {
	const maxDigest = 64
	swap := vector.Table(fmt.Sprint("swap", 8*v.word), vector.Size, func(i int) byte { return byte(i%16 ^ (v.word - 1)) })
	constants, lanes := v.constants(), vector.Size/v.word
	begin(fmt.Sprintf("compress%dAVX2", 64*v.word))
	schedule, digests := vector.Scratch(v.rounds), AllocLocal(lanes*maxDigest)
	start, first, left := Mem{Base: Load(Param("start"), GP64())}, Load(Param("blocks").Base(), GP64()), Load(Param("blocks").Len(), GP64())
	initial := func(i int) VecVirtual {
		word := YMM()
		v.pick(VPBROADCASTD, VPBROADCASTQ)(start.Offset(i*v.word), word)
		VPSHUFB(swap, word, word)
		return word
	}
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("batches")
	v.gather(schedule, first, left, swap)
	var state [8]VecVirtual
	for i := range state {
		state[i] = initial(i)
	}
	v.compress(state, schedule, constants)
	for at := 0; at < len(state); at += lanes / 2 {
		for i := at; i < at+lanes/2; i++ {
			v.add(initial(i), state[i])
			VPSHUFB(swap, state[i], state[i])
		}
		for lane, row := range v.transpose(state[at:][:lanes/2]) {
			VMOVDQU(row.AsX(), digests.Offset(lane*maxDigest+at*v.word))
			VEXTRACTI128(U8(1), row, digests.Offset((lane+lanes/2)*maxDigest+at*v.word))
		}
	}

	offset, size, word := Load(Param("offset"), GP64()), GP64(), GP64()
	for lane := range lanes {
		to := GP64()
		LEAQ(Mem{Base: first}.Idx(offset, 1), to)
		Load(Param("size"), size)
		Label(fmt.Sprint("copy", lane))
		MOVQ(digests.Offset(lane*maxDigest-8).Idx(size, 1), word)
		MOVQ(word, Mem{Base: to, Disp: -8}.Idx(size, 1))
		SUBQ(U8(8), size)
		JG(LabelRef(fmt.Sprint("copy", lane)))
		ADDQ(U32(blockRoom), first)
		DECQ(left)
		JZ(LabelRef("done"))
	}
	JMP(LabelRef("batches"))
	Label("done")
	VZEROUPPER()
	RET()
}

func (v variant) pick(narrow, wide func(...Op)) func(...Op) {
	if v.word == 4 {
		return narrow
	}
	return wide
}

func (v variant) add(x Op, sum VecVirtual) { v.pick(VPADDD, VPADDQ)(x, sum, sum) }

// gather starts the schedule with the blocks' words. Lanes that are left over repeat the first block.
func (v variant) gather(schedule Mem, first, left Register, swap Mem) {
	blocks := make([]Mem, vector.Size/v.word)
	for i := range blocks {
		blocks[i].Base = GP64()
		LEAQ(Mem{Base: first, Disp: i * blockRoom}, blocks[i].Base)
		CMPQ(left, U8(i))
		CMOVQLE(first, blocks[i].Base)
	}
	for at := 0; at < 16*v.word; at += 16 {
		rows := make([]VecVirtual, len(blocks)/2)
		for i := range rows {
			rows[i] = YMM()
			VBROADCASTI128(blocks[i].Offset(at), rows[i])
			VINSERTI128(U8(1), blocks[i+len(rows)].Offset(at), rows[i], rows[i])
			VPSHUFB(swap, rows[i], rows[i])
		}
		for i, word := range v.transpose(rows) {
			VMOVDQU(word, schedule.Offset((at/v.word+i)*vector.Size))
		}
	}
}

// transpose turns the square of words in each half of the vectors, by perfect shuffles.
func (v variant) transpose(rows []VecVirtual) []VecVirtual {
	for n := 1; n < len(rows); n *= 2 {
		var next []VecVirtual
		for i, row := range rows[:len(rows)/2] {
			low, high := YMM(), YMM()
			v.pick(VPUNPCKLDQ, VPUNPCKLQDQ)(rows[i+len(rows)/2], row, low)
			v.pick(VPUNPCKHDQ, VPUNPCKHQDQ)(rows[i+len(rows)/2], row, high)
			next = append(next, low, high)
		}
		rows = next
	}
	return rows
}

// compress is the rounds, eight to a turn. All but the last sixteen extend the schedule too.
func (v variant) compress(state [8]VecVirtual, schedule, constants Mem) {
	word, constant, turns := Mem{Base: GP64()}, Mem{Base: GP64()}, GP64()
	MOVQ(schedule.Base, word.Base)
	LEAQ(constants, constant.Base)
	loop := func(label string, rounds int, extend bool) {
		MOVQ(U32(rounds/8), turns)
		Label(label)
		for i := range 8 {
			v.round(state, word.Offset(i*vector.Size), constant.Offset(i*v.word))
			state = [8]VecVirtual(append([]VecVirtual{state[7]}, state[:7]...))
			if extend {
				v.extend(word.Offset(i * vector.Size))
			}
		}
		ADDQ(U32(8*vector.Size), word.Base)
		ADDQ(U8(8*v.word), constant.Base)
		DECQ(turns)
		JNZ(LabelRef(label))
	}
	loop("early", v.rounds-16, true)
	loop("late", 16, false)
}

// round leaves the new a in h's register, and the new e in d's.
func (v variant) round(state [8]VecVirtual, word, constant Mem) {
	a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
	term, other := YMM(), YMM()
	v.pick(VPBROADCASTD, VPBROADCASTQ)(constant, term)
	v.add(word, term)
	v.add(term, h)
	VPXOR(f, g, term)
	VPAND(e, term, term)
	VPXOR(g, term, term)
	v.add(term, h)
	v.add(v.mix(e, v.sum1, 3), h)
	v.add(h, d)
	VPXOR(a, b, term)
	VPXOR(b, c, other)
	VPAND(other, term, term)
	VPXOR(b, term, term)
	v.add(term, h)
	v.add(v.mix(a, v.sum0, 3), h)
}

// extend works out the word sixteen after this one.
func (v variant) extend(word Mem) {
	later := func(by int) VecVirtual {
		x := YMM()
		VMOVDQU(word.Offset(by*vector.Size), x)
		return x
	}
	sum := v.mix(later(1), v.sigma0, 2)
	v.add(word, sum)
	v.add(word.Offset(9*vector.Size), sum)
	v.add(v.mix(later(14), v.sigma1, 2), sum)
	VMOVDQU(sum, word.Offset(16*vector.Size))
}

// mix returns the XOR of x moved right by each amount. The first so many are rotations.
func (v variant) mix(x VecVirtual, amounts [3]int, rotations int) VecVirtual {
	sum, part := YMM(), YMM()
	right, left := v.pick(VPSRLD, VPSRLQ), v.pick(VPSLLD, VPSLLQ)
	for i, by := range amounts {
		if i == 0 {
			right(U8(by), x, sum)
		} else {
			right(U8(by), x, part)
			VPXOR(part, sum, sum)
		}
		if i < rotations {
			left(U8(8*v.word-by), x, part)
			VPXOR(part, sum, sum)
		}
	}
	return sum
}
