package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The MULX code needs all fifteen registers, so they are assigned here. RDX is MULX's other factor.
var (
	windowRegisters = []GPPhysical{R8, R9, R10, R11, R12, R13, R14, R15}
	lo, hi, zero    = RAX, RBX, RBP
)

func limb(base Mem, i int) Mem { return base.Offset(8 * i) }

// window is a run of limbs of a sum, held in registers, which slides up one limb with each row of
// products. A limb product then costs one MULX and two additions, with no load or store of the sum.
// The idea is from Ozturk and others, "New instructions supporting large integer arithmetic".
type window []GPPhysical

// grow adds zeros at the top until the window has n limbs.
func (w *window) grow(n int) {
	for _, r := range windowRegisters {
		if len(*w) < n && !slices.Contains(*w, r) {
			XORL(r.As32(), r.As32())
			*w = append(*w, r)
		}
	}
}

func loadWindow(from Mem, n int) window {
	w := slices.Clone(windowRegisters[:n])
	for i, r := range w {
		MOVQ(limb(from, i), r)
	}
	return w
}

func (w window) store(to Mem) {
	for i, r := range w {
		MOVQ(r, limb(to, i))
	}
}

// row adds RDX times y, and addend if there is one, and slides. The limb that leaves goes to out, if
// anywhere. Low halves ride the carry flag and high halves the overflow flag. Nothing carries out of
// the top, and clearing the flags lets a row start before the last has ended.
func (w window) row(y Mem, addend, out Op) {
	XORL(zero.As32(), zero.As32())
	if addend != nil {
		ADOXQ(addend, w[0])
	}
	top, last := w[0], len(w)-1
	for i := range last {
		MULXQ(limb(y, i), lo, hi)
		ADCXQ(lo, w[i])
		ADOXQ(hi, w[i+1])
		if i == 0 && out != nil {
			MOVQ(top, out)
		}
	}
	if last == 0 { // the limb that leaves is not yet out of the way
		MULXQ(y, lo, hi)
		ADCXQ(lo, top)
		MOVQ(top, out)
		MOVQ(hi, top)
	} else {
		MULXQ(limb(y, last), lo, top)
		ADCXQ(lo, w[last])
	}
	ADOXQ(zero, top)
	ADCXQ(zero, top)
	copy(w, w[1:])
	w[last] = top
}

// productRow is the row for limb i of x. It writes limb i of t, or adds to it.
func (w window) productRow(t, x, y Mem, i int, add bool) {
	MOVQ(limb(x, i), RDX)
	if add {
		w.row(y, limb(t, i), limb(t, i))
	} else {
		w.row(y, nil, limb(t, i))
	}
}

// triangle sums the products of different limbs among the first n of x. It writes limbs 1 to n-1 of t,
// or adds to them, and returns the n above.
func triangle(t, x Mem, n int, add bool) window {
	var w window
	for i := 1; i < n; i++ {
		w.grow(i)
		w.productRow(t, x, x, i, add)
	}
	w.grow(n)
	return w
}

// cancel adds the multiples of m that make the window's limbs zero, one by one. It hands each
// multiplier to keep, in RDX.
func (w window) cancel(m, inverse Mem, keep func(i int)) {
	for i := range w {
		MOVQ(w[0], RDX)
		IMULQ(inverse, RDX)
		keep(i)
		w.row(m, nil, nil)
	}
}

// doubleAndAddSquare turns two limbs of a triangle into those of the square. Both flags carry on.
func doubleAndAddSquare(x Mem, even, odd Register) {
	MOVQ(x, RDX)
	MULXQ(RDX, lo, hi)
	ADCXQ(even, even)
	ADOXQ(lo, even)
	ADCXQ(odd, odd)
	ADOXQ(hi, odd)
}
