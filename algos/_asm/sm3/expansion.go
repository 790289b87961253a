package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
)

// expansion computes the message's words (section 5.3.2), four to a vector. It holds its instructions
// back, to be spread among the rounds.
type expansion struct {
	w       []VecVirtual
	rotate8 Mem
	pending []func()
}

// flush emits the next n instructions.
func (x *expansion) flush(n int) {
	for _, instruction := range x.pending[:n] {
		instruction()
	}
	x.pending = x.pending[n:]
}

// store writes a group of W, and then of W'.
func (x *expansion) store(group int, to Mem) {
	primed := apply(x, VPXOR, x.w[group], x.w[group+1])
	x.pending = append(x.pending, func() { VMOVDQA(x.w[group], to) }, func() { VMOVDQA(primed, to.Offset(16)) })
}

// extend appends four words. The last needs the first, but the recurrence is linear, so that term is
// left out and then added.
func (x *expansion) extend() {
	w := x.w[len(x.w)-4:]
	back13, back9, back6 := x.straddle(3, w[0], w[1]), x.straddle(3, w[1], w[2]), x.straddle(2, w[2], w[3])
	back3 := apply(x, VPSRLDQ, U8(4), w[3])
	words := x.xor(x.rotate(back13, 7), back6, x.p1(x.xor(w[0], back9, x.rotate(back3, 15))))
	first := apply(x, VPSLLDQ, U8(12), words)
	x.w = append(x.w, x.xor(words, x.p1(x.rotate(first, 15))))
}

func (x *expansion) p1(v VecVirtual) VecVirtual {
	by15 := x.rotate(v, 15)
	return x.xor(v, by15, apply(x, VPSHUFB, x.rotate8, by15))
}

func (x *expansion) rotate(v VecVirtual, left int) VecVirtual {
	return x.xor(apply(x, VPSLLD, U8(left), v), apply(x, VPSRLD, U8(32-left), v))
}

func (x *expansion) xor(sum VecVirtual, terms ...VecVirtual) VecVirtual {
	for _, term := range terms {
		sum = apply(x, VPXOR, term, sum)
	}
	return sum
}

// straddle returns the four words that start n words into low and run on into high.
func (x *expansion) straddle(n int, low, high VecVirtual) VecVirtual {
	result := XMM()
	x.pending = append(x.pending, func() { VPALIGNR(U8(4*n), low, high, result) })
	return result
}

func apply[I merkle.Ternary](x *expansion, instruction I, a, b Op) VecVirtual {
	result := XMM()
	x.pending = append(x.pending, func() { merkle.Emit(instruction, a, b, result) })
	return result
}
