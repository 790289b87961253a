package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
	"sslspeed/algos/_asm/internal/vector"
)

const rounds = 80

// avx2 computes the schedules of two blocks at once, between the first block's rounds, which run on
// general registers. The vector schedule and its second recurrence are from Max Locktyukhin's paper for
// Intel, and pairing the blocks and working a round ahead are ideas of Intel's AVX2 code.
func avx2() {
	byteSwap := merkle.ByteSwap("byteSwap", 4)
	var s schedule
	for i, k := range []uint32{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6} {
		s.constants[i] = vector.Dwords(fmt.Sprint("constant", i), slices.Repeat([]uint32{k}, 8)...)
	}
	state := merkle.NewWords(5)
	swap := func() {
		for _, word := range state {
			BSWAPL(word)
		}
	}
	merkle.Frame{
		Name: "compressAVX2", Doc: "with a vector message schedule", BlockSize: 64, BigEndian: true, AVX: true,
		Load: func(src Mem) {
			state.Load(src)
			swap()
			s.sums = merkle.Scratch(2 * 4 * rounds)
		},
		Blocks: func(at GPVirtual, end Mem) {
			before := AllocLocal(24)
			s.w = merkle.LoadPair(at, end, 64, byteSwap)
			for i := range s.w {
				s.store(i)
			}
			block(state, before, s.sums, s.extend)
			ADDQ(U8(64), at)
			CMPQ(at, end)
			JAE(LabelRef("paired"))
			block(state, before, s.sums.Offset(16), func() {})
			ADDQ(U8(64), at)
			Label("paired")
		},
		Store: func(dst Mem) {
			swap()
			state.Store(dst)
		},
	}.Emit()
}

// block runs the rounds on the sums of words and constants, calling between after every four. Each
// round computes the next one's function, in the register of a, which RORX has left free.
func block(state merkle.Words, before, sums Mem, between func()) {
	state.Store(before)
	a, mixed, b, c, d, e := state[0], state[1], GP32(), state[2], state[3], state[4] // b is kept rotated
	RORXL(U8(2), mixed, b)
	mix(0, mixed, c, d)
	for i := range rounds {
		rotated, nextB := GP32(), GP32()
		ADDL(sums.Offset(i/4*32+i%4*4), e)
		ADDL(mixed, e)
		RORXL(U8(27), a, rotated)
		if i+1 < rounds {
			RORXL(U8(2), a, nextB)
			mix(i+1, a, b, c)
		}
		ADDL(rotated, e)
		a, mixed, b, c, d, e = e, a, nextB, b, c, d
		if i%4 == 3 {
			between()
		}
	}
	v := merkle.Words{a, mixed, c, d, e}
	for i := range v {
		ADDL(before.Offset(4*i), v[i])
	}
	for i, word := range v.Copy() {
		MOVL(word, state[i])
	}
}

// mix replaces b with a round's function of b, c and d.
func mix(round int, b, c, d Register) {
	t := GP32()
	switch round / 20 {
	case 0: // choice
		ANDNL(d, b, t)
		ANDL(c, b)
		XORL(t, b)
	case 2: // majority
		MOVL(c, t)
		XORL(d, t)
		ANDL(t, b)
		ANDNL(c, t, t)
		XORL(t, b)
	default: // parity
		XORL(c, b)
		XORL(d, b)
	}
}

// schedule holds four words of each block in each vector.
type schedule struct {
	w         []VecVirtual
	constants [4]Mem
	sums      Mem
}

func (s *schedule) store(i int) {
	VMOVDQA(merkle.Apply(VPADDD, s.constants[i/5], s.w[i]), s.sums.Offset(32*i))
}

func (s *schedule) extend() {
	i, w, x := len(s.w), s.w, YMM()
	xor := func(vectors ...VecVirtual) {
		for _, v := range vectors {
			VPXOR(v, x, x)
		}
	}
	switch {
	case i == rounds/4:
		return
	case i < 8:
		// The fourth word depends on the first, whose share is added afterwards.
		VPALIGNR(U8(8), w[i-4], w[i-3], x)
		xor(w[i-4], w[i-2], merkle.Apply(VPSRLDQ, U8(4), w[i-1]))
		first := merkle.Apply(VPSLLDQ, U8(12), x)
		x = rotate(x, 1)
		xor(rotate(first, 2))
	default:
		// The recurrence applied to itself: w[t] = (w[t-6] ^ w[t-16] ^ w[t-28] ^ w[t-32]) <<< 2.
		VPXOR(w[i-8], w[i-7], x)
		before := YMM()
		VPALIGNR(U8(8), w[i-2], w[i-1], before)
		xor(w[i-4], before)
		x = rotate(x, 2)
	}
	s.w = append(s.w, x)
	s.store(i)
}

func rotate(x VecVirtual, n int) VecVirtual {
	return merkle.Apply(VPOR, merkle.Apply(VPSLLD, U8(n), x), merkle.Apply(VPSRLD, U8(32-n), x))
}
