package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
)

// Numbers that fit one window get straight-line code of their own.

func pointer(name string, r Register) Mem { return Mem{Base: Load(Param(name), r)} }

func shortMul(n int) {
	TEXT(fmt.Sprint("mul", n), NOSPLIT, "func(z, x, y, m *uint, inverse uint)")
	Pragma("noescape")
	t, x, y := AllocLocal(16*n), pointer("x", RSI), pointer("y", RDI)
	var w window
	w.grow(n)
	for i := range n {
		w.productRow(t, x, y, i, false)
	}
	w.store(limb(t, n))
	shortReduce(loadWindow(t, n), limb(t, n), pointer("z", RSI), pointer("m", RDI))
	RET()
}

func shortSquare(n int) {
	TEXT(fmt.Sprint("square", n), NOSPLIT, "func(z, x, m *uint, inverse uint, times int)")
	Pragma("noescape")
	t, x, m, times := AllocLocal(16*n), pointer("x", RSI), pointer("m", RDI), Load(Param("times"), RCX)
	Label("again")
	triangle(t, x, n, false).store(limb(t, n))
	var w window
	w.grow(1) // which also clears the flags
	for i := 1; i < n; i++ {
		w = append(w, windowRegisters[i])
		MOVQ(limb(t, i), w[i])
	}
	for i := 0; i < n; i += 2 {
		doubleAndAddSquare(limb(x, i/2), w[i], w[i+1])
	}
	for i := n; i < 2*n; i += 2 {
		MOVQ(limb(x, i/2), RDX)
		MULXQ(RDX, lo, hi)
		for j, half := range []Register{lo, hi} {
			MOVQ(limb(t, i+j), RDX)
			ADCXQ(RDX, RDX)
			ADOXQ(half, RDX)
			MOVQ(RDX, limb(t, i+j))
		}
	}
	shortReduce(w, limb(t, n), pointer("z", RSI), m)
	DECQ(times)
	JNZ(LabelRef("again"))
	RET()
}

// shortReduce reduces the product whose low half is in w into z.
func shortReduce(w window, high, z, m Mem) {
	w.cancel(m, param.Address("inverse"), func(int) {})
	carry := zero
	for i, r := range w { // the last row left the carry flag clear
		ADCQ(limb(high, i), r)
	}
	ADCQ(Imm(0), carry)
	w.store(high)
	for i, r := range w {
		SBBQ(limb(m, i), r)
	}
	SBBQ(Imm(0), carry)
	for i, r := range w {
		CMOVQCS(limb(high, i), r)
	}
	w.store(z)
}
