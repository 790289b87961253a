package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
)

// reduction emits Montgomery's reduction of a product whose low half is in memory. The high half is
// in the result's registers, and all the others are free.
type reduction func(f *field, low, high limbs.Number) limbs.Number

// withSubroutines emits a product and a square that take their operands' addresses in SI and DI, and
// has the field call them. Each has a frame, and so preserves BP.
func (f *field) withSubroutines(reduce reduction) *field {
	n := len(f.prime)
	x, y := limbs.At(Mem{Base: RSI}, n), limbs.At(Mem{Base: RDI}, n)
	subroutine := func(name string, wide func(low limbs.Number) limbs.Number) func(operands ...limbs.Number) limbs.Number {
		TEXT(f.name+name, NOSPLIT, "func()")
		Doc(f.name + name + " takes and returns registers, and is only for the assembly to call.")
		low := limbs.Local(n)
		reduce(f, low, wide(low))
		RET()
		return func(operands ...limbs.Number) limbs.Number {
			for i, operand := range operands {
				LEAQ(operand[0], []Register{RSI, RDI}[i])
			}
			CALL(LabelRef("·" + f.name + name + "(SB)"))
			return result(n)
		}
	}
	mul := subroutine("Product", func(low limbs.Number) limbs.Number { return product(low, x, y) })
	square := subroutine("Square", func(low limbs.Number) limbs.Number { return square(low, x) })
	f.mul = func(x, y limbs.Number) limbs.Number { return mul(x, y) }
	f.square = func(x limbs.Number) limbs.Number { return square(x) }
	return f
}

// result returns the registers in which an operation leaves n limbs.
func result(n int) limbs.Number { return append(limbs.Wide(), RCX, RBP)[:n:n] }

// ring returns registers for the 2n limbs of a product. Any n+1 in a row differ, and the high half is the result's.
func ring(n int) limbs.Number { return slices.Concat(result(n + 1)[1:], result(n)) }

// addRow adds x times RDX to the first limbs of t, and sets the next.
func addRow(t, x limbs.Number) {
	top := t[len(x)]
	XORQ(top, top)
	t.MulAdd(x)
	ADCQ(U8(0), top)
}

// product stores the low half of x·y, and returns the high half.
func product(low, x, y limbs.Number) limbs.Number {
	t := ring(len(x))
	for i := range y {
		MOVQ(y[i], RDX)
		if i == 0 {
			t.Scale(x)
		} else {
			addRow(t[i:], x)
		}
		MOVQ(t[i], low[i])
	}
	return t[len(x):]
}

// square stores the low half of x², and returns the high half.
func square(low, x limbs.Number) limbs.Number {
	n := len(x)
	t := ring(n)
	// Each row of the products of two different limbs completes two limbs of their sum.
	for i := range n - 1 {
		MOVQ(x[i], RDX)
		if i == 0 {
			t[1:].Scale(x[1:])
		} else {
			addRow(t[2*i+1:], x[i+1:])
		}
		for k := 2*i + 1; k < min(2*i+3, n); k++ {
			MOVQ(t[k], low[k])
		}
	}

	// One carry chain doubles that sum while the other adds the limbs' squares.
	XORQ(t[2*n-1], t[2*n-1])
	for k, limb := range t {
		half := []Register{RAX, RBX}[k%2]
		if k%2 == 0 {
			MOVQ(x[k/2], RDX)
			MULXQ(RDX, RAX, RBX)
		}
		switch {
		case k == 0:
			MOVQ(half, low[0])
		case k < n:
			MOVQ(low[k], RDI)
			ADCXQ(RDI, RDI)
			ADOXQ(half, RDI)
			MOVQ(RDI, low[k])
		default:
			ADCXQ(limb, limb)
			ADOXQ(half, limb)
		}
	}
	return t[n:]
}
