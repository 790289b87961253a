package aesni

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Pointer loads a parameter that is a pointer.
func Pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

var labels = map[string]int{}

// NewLabel makes a label that no other in the file equals.
func NewLabel(stem string) LabelRef {
	labels[stem]++
	return LabelRef(fmt.Sprint(stem, labels[stem]))
}

// Here places a label.
func Here(l LabelRef) { Label(string(l)) }

// Unless emits body, and before it a jump past it.
func Unless(jump func(Op), body func()) {
	skip := NewLabel("skip")
	jump(skip)
	body()
	Here(skip)
}

// While repeats body for as long as left is at least the given number. body must reduce left.
func While(left Register, least int, body func()) {
	IfAtLeast(left, least, func() {
		again := NewLabel("loop")
		Here(again)
		body()
		CMPQ(left, U32(least))
		JAE(again)
	})
}

// IfNonzero emits body, which runs unless n is zero.
func IfNonzero(n Register, body func()) {
	TESTQ(n, n)
	Unless(JZ, body)
}

// IfAtLeast emits body, which runs if n is at least the given number.
func IfAtLeast(n Register, least int, body func()) {
	CMPQ(n, U32(least))
	Unless(JB, body)
}

var detours []func()

// Detour emits a jump to body, which comes back here. The common path takes no branch, since body
// lies after the function's end, where EmitDetours puts it.
func Detour(jump func(Op), body func()) {
	away, back := NewLabel("detour"), NewLabel("back")
	jump(away)
	Here(back)
	detours = append(detours, func() {
		Here(away)
		body()
		JMP(back)
	})
}

// EmitDetours follows the last return of a function that has called Detour.
func EmitDetours() {
	for len(detours) > 0 {
		next := detours[0]
		detours = detours[1:]
		next()
	}
}

// Work is steps of an instruction or a few, which can be interleaved with others.
type Work []func()

// Emit emits the steps in order.
func (w Work) Emit() {
	for _, step := range w {
		step()
	}
}
