// Package line lets a generator write straight-line AVX2 code over any number of values. It records the
// steps, and then fits them into sixteen registers, spilling where it must, which avo cannot.
package line

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Value is a 256-bit vector that never changes.
type Value struct {
	register VecPhysical       // where it is, or nil
	home     *Mem              // where else it is, or nil
	load     func(from, to Op) // how to fetch it, if home is not the whole vector
	spilled  bool              // home is a slot to give back
	uses     []int             // the steps that have yet to read it
}

// step is one instruction. It makes an output, or stores its input at target.
type step struct {
	emit     func(inputs []Op, output Op)
	inputs   []*Value
	flexible int // one of the first so many inputs may stay in memory; two of them commute
	output   *Value
	target   *Mem
}

var steps []step

// Memory is the vector at an address. Unless it is stored over, it stays valid from one line to the next.
func Memory(at Mem) *Value { return &Value{home: &at} }

// Broadcast is the 32-bit word at an address, in every lane.
func Broadcast(at Mem) *Value {
	return &Value{home: &at, load: func(from, to Op) { VPBROADCASTD(from, to) }}
}

// Block is the 16 bytes at an address, in the lower lane.
func Block(at Mem) *Value {
	return &Value{home: &at, load: func(from, to Op) { VMOVDQU(from, Lower(to)) }}
}

// Lower is the lower lane of an operand.
func Lower(operand Op) Op {
	if register, ok := operand.(VecPhysical); ok {
		return register.AsX()
	}
	return operand
}

// Custom records an instruction, of whose inputs the first may be in memory if inMemory is set.
func Custom(emit func(inputs []Op, output Op), inMemory bool, inputs ...*Value) *Value {
	s := step{emit: emit, inputs: inputs, output: new(Value)}
	if inMemory {
		s.flexible = 1
	}
	steps = append(steps, s)
	return s.output
}

// Binary is an instruction of avo's, with two inputs and an output.
type Binary interface {
	func(...Op) | func(Op, Op, Op)
}

func call[I Binary](instruction I, first, second, output Op) {
	switch emit := any(instruction).(type) {
	case func(...Op):
		emit(first, second, output)
	case func(Op, Op, Op):
		emit(first, second, output)
	}
}

// Apply records "a instruction b", with the operands in Intel's order.
func Apply[I Binary](instruction I, a, b *Value) *Value {
	return Custom(func(in []Op, out Op) { call(instruction, in[0], in[1], out) }, true, b, a)
}

// Combine is Apply for an instruction whose operands commute.
func Combine[I Binary](instruction I, a, b *Value) *Value {
	result := Apply(instruction, a, b)
	steps[len(steps)-1].flexible = 2
	return result
}

// Shift records a shift by a constant.
func Shift[I Binary](instruction I, v *Value, bits int) *Value {
	return Custom(func(in []Op, out Op) { call(instruction, U8(bits), in[0], out) }, false, v)
}

// Xor adds the others to v, from left to right.
func (v *Value) Xor(others ...*Value) *Value {
	for _, other := range others {
		v = Combine(VPXOR, v, other)
	}
	return v
}

// And is v & other.
func (v *Value) And(other *Value) *Value { return Combine(VPAND, v, other) }

// Or is v | other.
func (v *Value) Or(other *Value) *Value { return Combine(VPOR, v, other) }

// AndNot is v &^ other.
func (v *Value) AndNot(other *Value) *Value { return Apply(VPANDN, other, v) }

// Shuffle picks bytes of v, within each lane.
func (v *Value) Shuffle(indexes *Value) *Value { return Apply(VPSHUFB, v, indexes) }

// Store writes v. Whatever was there must have had its last use.
func (v *Value) Store(at Mem) { steps = append(steps, store(v, at)) }

// StoreWhenMade is Store, moved up to just after the step that makes v, which frees its register sooner.
func StoreWhenMade(v *Value, at Mem) { insertWhenMade(store(v, at)) }

func store(v *Value, at Mem) step {
	return step{emit: func(in []Op, _ Op) { VMOVDQU(in[0], at) }, inputs: []*Value{v}}
}

func insertWhenMade(store step) {
	made := slices.IndexFunc(steps, func(s step) bool { return s.output == store.inputs[0] })
	steps = slices.Insert(steps, made+1, store)
}

// StoreBlock writes the lower lane of v.
func (v *Value) StoreBlock(at Mem) {
	steps = append(steps, step{emit: func(in []Op, _ Op) { VMOVDQU(Lower(in[0]), at) }, inputs: []*Value{v}})
}

// Interleave records n independent strands, and deals out their steps in turn to hide their latency.
func Interleave(n int, strand func(i int)) {
	before, strands := steps, make([][]step, n)
	for i := range strands {
		steps = nil
		strand(i)
		strands[i] = steps
	}
	steps = before
	for at := 0; slices.ContainsFunc(strands, func(s []step) bool { return at < len(s) }); at++ {
		for _, s := range strands {
			if at < len(s) {
				steps = append(steps, s[at])
			}
		}
	}
}
