// Package poly generates Poly1305 in 64-bit limbs, with MULX.
package poly

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of poly1305.State, which begins with the accumulator.
const (
	keyOffset = 24
	padOffset = 48
)

// Accumulator is a poly1305.State in registers. Between blocks its value is h + fold + over·2^64.
// Those two terms are the last of a product to be ready, so the next block is added before them.
type Accumulator struct {
	h          [3]GPVirtual
	fold, over GPVirtual
	key        Mem
}

// Open reads the parameter mac. The key goes on the stack, which needs no register to address.
func Open() *Accumulator {
	a, key := OpenInPlace(), AllocLocal(24)
	for i := range 3 {
		MOVQ(a.key.Offset(8*i), RDX)
		MOVQ(RDX, key.Offset(8*i))
	}
	a.key = key
	return a
}

// OpenInPlace is Open for a function with a register to spare for the key's address.
func OpenInPlace() *Accumulator {
	state := Mem{Base: Load(Param("mac"), GP64())}
	a := &Accumulator{fold: GP64(), over: GP64(), key: state.Offset(keyOffset)}
	for i := range a.h {
		a.h[i] = GP64()
		MOVQ(state.Offset(8*i), a.h[i])
	}
	XORL(a.fold.As32(), a.fold.As32())
	XORL(a.over.As32(), a.over.As32())
	return a
}

// Block takes in the block at a pointer, and moves the pointer on.
func (a *Accumulator) Block(at Register) {
	a.add(Mem{Base: at}, Mem{Base: at, Disp: 8}, 1)
	ADDQ(U8(16), at)
	a.multiply()
}

// ShortBlock takes in a block of less than 16 bytes, which already ends in its closing 1.
func (a *Accumulator) ShortBlock(low, high Register) {
	a.add(low, high, 0)
	a.multiply()
}

func (a *Accumulator) add(low, high Op, top uint8) {
	ADDQ(low, a.h[0])
	ADCQ(high, a.h[1])
	ADCQ(U8(top), a.h[2])
}

func (a *Accumulator) multiply() {
	h, x, y := a.h, GP64(), GP64()
	rLow, rHigh, rFolded := a.key, a.key.Offset(8), a.key.Offset(16)
	a.settle()

	// The upper half of the product comes first, since it has yet to be folded.
	upper := a.fold
	MOVQ(h[0], RDX)
	MULXQ(rHigh, x, upper)
	MULXQ(rLow, h[0], a.over)
	MOVQ(h[1], RDX)
	MULXQ(rLow, h[1], y)
	ADDQ(x, h[1])
	ADCQ(y, upper)
	MULXQ(rFolded, x, y)
	ADDQ(x, h[0])
	ADCQ(y, a.over)
	MOVQ(h[2], x)
	IMULQ(rLow, h[2])
	IMULQ(rFolded, x)
	ADDQ(h[2], upper)
	ADDQ(x, a.over)

	MOVL(upper.As32(), h[2].As32())
	ANDL(U8(3), h[2].As32())
	SHRQ(U8(2), upper)
	LEAQ(Mem{Base: upper, Index: upper, Scale: 4}, a.fold)
}

func (a *Accumulator) settle() {
	ADDQ(a.fold, a.h[0])
	ADCQ(a.over, a.h[1])
	ADCQ(U8(0), a.h[2])
}

// Close writes the accumulator back to the parameter mac.
func (a *Accumulator) Close() {
	a.settle()
	state := Mem{Base: Load(Param("mac"), GP64())}
	for i, limb := range a.h {
		MOVQ(limb, state.Offset(8*i))
	}
}

// Tag writes the tag, and clears the accumulator of the parameter mac.
func (a *Accumulator) Tag(out Mem) {
	a.settle()
	h, state, word := a.h, Mem{Base: Load(Param("mac"), GP64())}, GP64()
	// The accumulator is at least 2^130 - 5 exactly if adding 5 reaches bit 130.
	MOVQ(h[0], word)
	ADDQ(U8(5), word)
	MOVQ(h[1], word)
	ADCQ(U8(0), word)
	ADCQ(U8(0), h[2])
	SHRQ(U8(2), h[2])
	LEAQ(Mem{Base: h[2], Index: h[2], Scale: 4}, word)
	ADDQ(state.Offset(padOffset), h[0])
	ADCQ(state.Offset(padOffset+8), h[1])
	ADDQ(word, h[0])
	ADCQ(U8(0), h[1])
	MOVQ(h[0], out)
	MOVQ(h[1], out.Offset(8))
	for i := range h {
		MOVQ(U32(0), state.Offset(8*i))
	}
}
