// Command sm3 generates SM3, with its rounds on general registers and its message expansion on vectors.
//
// A round is bound by the path from one e to the next, which takes 7 cycles: 2 for GG, 2 to add it and
// SS1, and 3 for P0. That leaves room for the expansion between the rounds.
package main

import (
	"math/bits"
	"strings"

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
		shares := 4 * strings.Count(order, "v")
		for i := range 4 {
			round, next := chains(4*group+i, s, slot(group).Offset(4*i))
			for _, chain := range order {
				if chain == 'v' {
					x.flush(len(x.pending) / shares)
					shares--
				} else {
					round[chain][0]()
					round[chain] = round[chain][1:]
				}
			}
			s = next
		}
	}
	for i, word := range s {
		XORL(word, before.Offset(4*i))
	}
	state.Load(before)
}

// order says which chain of a round emits its next instruction: see chains, and v is a share of the
// expansion. It is the fastest that a timed search found on Zen 3, which deals operations to its ALUs as
// they arrive.
const order = "vESGFGGvSFSSFAvGAEEEEEvvFEASvvAv"

// chains is a step of section 5.3.3, which finds W at word and W' 16 bytes on, and the state after it.
// It rotates b and f into new registers, and so may compute FF and GG in the old ones.
func chains(j int, s merkle.Words, word Mem) (map[rune][]func(), merkle.Words) {
	a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	a12, ss1, newC, newG, by9, by17, both := GP32(), GP32(), GP32(), GP32(), GP32(), GP32(), GP32()
	op := func(instruction func(src, dst Op), src, dst Op) func() { return func() { instruction(src, dst) } }
	rotate := func(src Op, left int, dst Op) func() { return func() { RORXL(U8(32-left), src, dst) } }
	nothing := func() {}

	constant := uint32(0x79cc4519)
	ff, gg, addBoth := []func(){nothing, op(XORL, a, b)}, []func(){op(XORL, e, f), nothing}, nothing
	if j >= earlyRounds {
		constant = 0x7a879d8a
		// The majority's two terms share no bit, so each is added by itself.
		ff, addBoth = []func(){func() { ANDNL(c, b, both) }, op(ANDL, a, b)}, op(ADDL, both, d)
		gg = []func(){op(ANDL, e, f), op(XORL, g, f)}
	}
	withConstant := Mem{Base: a12.As64(), Disp: int(int32(bits.RotateLeft32(constant, j)))}
	return map[rune][]func(){
		// SS1 and SS2
		'S': {rotate(a, 12, a12), op(LEAL, withConstant, ss1), op(ADDL, e, ss1), rotate(ss1, 7, ss1), op(XORL, ss1, a12)},
		// FF and GG
		'F': {rotate(b, 9, newC), op(XORL, c, b), ff[0], ff[1]},
		'G': {rotate(f, 19, newG), op(XORL, g, f), gg[0], gg[1]},
		// The new a and the new e
		'A': {op(ADDL, word.Offset(16), d), addBoth, op(ADDL, b, d), op(ADDL, a12, d)},
		'E': {op(ADDL, word, h), op(ADDL, f, h), op(ADDL, ss1, h), rotate(h, 17, by17), rotate(h, 9, by9), op(XORL, by9, h), op(XORL, by17, h)},
	}, merkle.Words{d, a, newC, c, h, e, newG, g}
}
