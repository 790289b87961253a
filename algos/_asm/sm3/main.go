// Command sm3 generates SM3, with its rounds on general registers and its message expansion on vectors.
//
// A round is bound by the path from one e to the next, which takes 7 cycles: 2 for GG, 2 to add it and
// SS1, and 3 for P0. That leaves room for the expansion between the rounds.
package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
)

//go:generate go run . -out ../../internal/sm3/sm3_amd64.s -stubs ../../internal/sm3/stubs_amd64.go -pkg sm3

const rounds, earlyRounds = 64, 16

func main() {
	ConstraintExpr("!purego")
	byteSwap := merkle.ByteSwap("byteSwap", 4)
	rotate8 := merkle.Shuffle("rotate8", func(i int) int { return i&^3 | (i-1)&3 })
	state := merkle.NewWords(8)
	swap := func() {
		for _, word := range state {
			BSWAPL(word)
		}
	}
	merkle.Frame{
		Name: "compressAVX", Doc: "with a vector message expansion", BlockSize: 64, BigEndian: true,
		Load: func(src Mem) {
			state.Load(src)
			swap()
		},
		Blocks: func(at GPVirtual, _ Mem) {
			x := expansion{rotate8: rotate8}
			for i := range 4 {
				words := XMM()
				VMOVDQU(Mem{Base: at, Disp: 16 * i}, words)
				VPSHUFB(byteSwap, words, words)
				x.w = append(x.w, words)
			}
			ADDQ(U8(64), at)
			block(state, &x)
		},
		Store: func(dst Mem) {
			swap()
			state.Store(dst)
		},
	}.Emit()
	Generate()
}

func block(state merkle.Words, x *expansion) {
	before, scratch := AllocLocal(32), merkle.Scratch(4*32)
	slot := func(group int) Mem { return scratch.Offset(32 * (group % 4)) }
	state.Store(before)
	x.store(0, slot(0))
	x.store(1, slot(1))
	x.flush(len(x.pending))
	s := state
	for group := range rounds / 4 {
		if len(x.w) <= rounds/4 {
			x.extend()
		}
		if group+2 < rounds/4 {
			x.store(group+2, slot(group+2))
		}
		for i := range 4 {
			s = round(4*group+i, s, slot(group).Offset(4*i))
			x.flush(len(x.pending) / (4 - i))
		}
	}
	for i, word := range s {
		XORL(word, before.Offset(4*i))
	}
	state.Load(before)
}

// round is a step of section 5.3.3, which finds W at word and W' 16 bytes on. It rotates b and f into
// new registers, and so may compute FF and GG in the old ones.
func round(j int, s merkle.Words, word Mem) merkle.Words {
	a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	constant := uint32(0x79cc4519)
	if j >= earlyRounds {
		constant = 0x7a879d8a
	}
	a12, newG, ss1 := rotated(a, 12), rotated(f, 19), GP64()
	ADDL(word, h)
	XORL(g, f)
	LEAL(Mem{Base: a12.As64(), Disp: int(int32(bits.RotateLeft32(constant, j)))}, ss1.As32())
	if j < earlyRounds {
		XORL(e, f)
	} else {
		ANDL(e, f)
		XORL(g, f)
	}
	ADDL(e, ss1.As32())
	RORXL(U8(32-7), ss1.As32(), ss1.As32())
	ADDL(f, h)
	ADDL(ss1.As32(), h)

	ADDL(word.Offset(16), d)
	newC := rotated(b, 9)
	XORL(c, b)
	XORL(ss1.As32(), a12)
	by9, by17 := rotated(h, 9), rotated(h, 17)
	XORL(by9, h)
	XORL(by17, h)
	if j < earlyRounds {
		XORL(a, b)
	} else {
		// The majority's two terms share no bit, so each is added by itself.
		both := GP32()
		ANDNL(c, b, both)
		ADDL(both, d)
		ANDL(a, b)
	}
	ADDL(b, d)
	ADDL(a12, d)
	return merkle.Words{d, a, newC, c, h, e, newG, g}
}

func rotated(x Register, left int) GPVirtual {
	result := GP32()
	RORXL(U8(32-left), x, result)
	return result
}
