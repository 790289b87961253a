package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
)

// Longer numbers have a multiple of eight limbs, and are multiplied in strips: eight limbs of one
// factor by all of the other. Eight rows bring the window's registers back to where they began, so
// they are the body of the loop, and the code stays small enough for the op cache at any length.

const block = 8

func advance(pointers ...Mem) {
	for _, p := range pointers {
		ADDQ(Imm(8*block), p.Base)
	}
}

// endOf returns a local that points just past the n limbs of a parameter.
func endOf(name string) Mem {
	end := AllocLocal(8)
	LEAQ(Mem{Base: Load(Param(name), lo), Index: Load(Param("n"), hi), Scale: 8}, lo)
	MOVQ(lo, end)
	return end
}

// strip adds y times the limbs of x from here to its end, if any, to t. It moves x and t along.
func (w window) strip(t, x, y, end Mem) {
	CMPQ(x.Base, end)
	JEQ(LabelRef("stripDone"))
	Label("block")
	for i := range block {
		w.productRow(t, x, y, i, true)
	}
	advance(t, x)
	CMPQ(x.Base, end)
	JNE(LabelRef("block"))
	Label("stripDone")
}

// rewind takes t from the end of a strip, which began at from, back to where that began.
func rewind(t Mem, from Op, end Mem) {
	SUBQ(end, t.Base)
	ADDQ(from, t.Base)
}

// clearLow zeroes the first n limbs of t. The strips write each later limb before they read it.
func clearLow(t Mem) {
	Load(Param("n"), lo)
	PXOR(X0, X0)
	Label("clear")
	for i := 0; i < block; i += 2 {
		MOVOU(X0, limb(t, i-block).Idx(lo, 8))
	}
	SUBQ(Imm(block), lo)
	JNZ(LabelRef("clear"))
}

func longProduct() {
	TEXT("product", NOSPLIT, "func(t, x, y *uint, n int)")
	Doc("product sets the 2n limbs of t to xy.")
	Pragma("noescape")
	xEnd, yEnd := endOf("x"), endOf("y")
	t, y := pointer("t", RCX), pointer("y", RDI)
	clearLow(t)
	Label("strip")
	var w window
	w.grow(block)
	w.strip(t, pointer("x", RSI), y, xEnd)
	w.store(t)
	rewind(t, param.Address("x"), xEnd)
	advance(t, y)
	CMPQ(y.Base, yEnd)
	JNE(LabelRef("strip"))
	RET()
}

func longSquare() {
	TEXT("squareProduct", NOSPLIT, "func(t, x *uint, n int)")
	Doc("squareProduct sets the 2n limbs of t to x².")
	Pragma("noescape")
	end := endOf("x")
	t, x, y := pointer("t", RCX), Mem{Base: RSI}, pointer("x", RDI)
	clearLow(t)
	Label("strip")
	w := triangle(t, y, block, true)
	MOVQ(y.Base, x.Base)
	advance(t, x)
	w.strip(t, x, y, end)
	w.store(t)
	advance(y)
	rewind(t, y.Base, end)
	advance(t)
	CMPQ(y.Base, end)
	JNE(LabelRef("strip"))

	t, x = pointer("t", RDI), pointer("x", RSI)
	left := Load(Param("n"), RCX)
	XORL(zero.As32(), zero.As32())
	Label("diagonal")
	for i := range block {
		pair := loadWindow(limb(t, 2*i), 2)
		doubleAndAddSquare(limb(x, i), pair[0], pair[1])
		pair.store(limb(t, 2*i))
	}
	LEAQ(limb(x, block), x.Base) // LEA and JRCXZ keep both flags
	LEAQ(limb(t, 2*block), t.Base)
	LEAQ(Mem{Base: left, Disp: -block}, left)
	// avo's own JCXZQ takes no label.
	Instruction(&ir.Instruction{Opcode: "JCXZQ", Operands: []Op{LabelRef("done")}, IsBranch: true, IsConditional: true})
	JMP(LabelRef("diagonal"))
	Label("done")
	RET()
}

func longReduce() {
	TEXT("reduce", NOSPLIT, "func(z, t, m *uint, inverse uint, n int)")
	Doc("reduce sets z to t/R mod m, and spoils t.")
	Pragma("noescape")
	mEnd, lowEnd := endOf("m"), endOf("t")
	q, t, carry := AllocLocal(8*block), pointer("t", RCX), RDI
	XORQ(carry, carry) // 0 or -1
	Label("strip")
	m, w := pointer("m", RSI), loadWindow(t, block)
	w.cancel(m, param.Address("inverse"), func(i int) { MOVQ(RDX, limb(q, i)) })
	advance(t, m)
	w.strip(t, m, q, mEnd)
	NEGQ(carry)
	for i, r := range w {
		ADCQ(limb(t, i), r)
	}
	SBBQ(carry, carry)
	w.store(t)
	rewind(t, param.Address("m"), mEnd)
	advance(t)
	CMPQ(t.Base, lowEnd)
	JNE(LabelRef("strip"))

	Comment("Subtract m, and take that back if it borrows more than was carried.")
	eachBlock("subtract", t, func(t, z, m Mem) {
		w := loadWindow(t, block)
		for i, r := range w {
			SBBQ(limb(m, i), r)
		}
		w.store(z)
	}, func() { XORL(zero.As32(), zero.As32()) })
	SBBQ(Imm(0), zero)
	ANDNQ(zero, carry, carry)
	eachBlock("choose", t, func(t, z, _ Mem) {
		w := loadWindow(z, block)
		for i, r := range w {
			CMOVQCS(limb(t, i), r)
		}
		w.store(z)
	}, func() { NEGQ(carry) })
	RET()
}

// eachBlock walks t, z and m together, keeping the carry flag that start sets.
func eachBlock(label string, from Mem, body func(t, z, m Mem), start func()) {
	t, z, m, left := Mem{Base: RAX}, pointer("z", RBX), pointer("m", RSI), Load(Param("n"), RDX)
	MOVQ(from.Base, t.Base)
	SHRQ(Imm(3), left)
	start()
	Label(label)
	body(t, z, m)
	for _, p := range []Mem{t, z, m} {
		LEAQ(limb(p, block), p.Base)
	}
	DECQ(left)
	JNZ(LabelRef(label))
}
