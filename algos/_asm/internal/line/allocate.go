package line

import (
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// The stack has slots for the values that pass from one line to the next, and then for spills.
const carrySlots, spillSlots = 32, 40

// allocator evicts the value whose next use is furthest off, which is Belady's rule.
type allocator struct {
	stack     Mem
	held      [16]*Value
	carried   [carrySlots]*Value
	freeSlots []Mem
}

var (
	registers = vector.All()
	state     allocator
)

// Begin sets up the stack, at the start of a function.
func Begin() {
	state = allocator{stack: vector.Scratch(carrySlots + spillSlots)}
	for i := spillSlots - 1; i >= 0; i-- {
		state.freeSlots = append(state.freeSlots, state.slot(carrySlots+i))
	}
}

// End emits the line recorded so far, so that a label or a jump can follow. It leaves the first inRegisters of
// the carried values in registers and the rest on the stack, each in a place that depends only on its index,
// and returns them for the next line. No other result outlives the line.
func End(carry []*Value, inRegisters int) []*Value {
	a := &state
	for i := inRegisters; i < len(carry); i++ {
		a.carryOnStack(carry[i], i)
	}
	for at, s := range steps {
		for _, input := range s.inputs {
			input.uses = append(input.uses, at)
		}
	}
	for _, v := range carry[:inRegisters] {
		v.uses = append(v.uses, len(steps))
	}
	for _, s := range steps {
		a.emit(s)
	}
	for i, v := range carry[:inRegisters] {
		a.moveTo(v, i)
	}
	for _, v := range carry[:inRegisters] {
		a.used(v)
	}
	steps = nil
	return a.restart(len(carry), inRegisters)
}

func (a *allocator) slot(i int) Mem { return a.stack.Offset(i * vector.Size) }

func (a *allocator) carryOnStack(v *Value, i int) {
	if v != a.carried[i] {
		slot := a.slot(i)
		s := store(v, slot)
		s.target = &slot
		insertWhenMade(s)
	}
}

func (a *allocator) restart(carried, inRegisters int) (next []*Value) {
	for _, v := range a.held {
		a.release(v)
	}
	clear(a.carried[:])
	for i := range carried {
		v := new(Value)
		if i < inRegisters {
			a.hold(v, i)
		} else {
			v = Memory(a.slot(i))
			a.carried[i] = v
		}
		next = append(next, v)
	}
	return next
}

func (a *allocator) emit(s step) {
	if s.target != nil {
		a.vacate(*s.target, s.inputs)
	}
	if s.flexible == 2 && s.inputs[1].register == nil && s.inputs[1].load == nil {
		slices.Reverse(s.inputs)
	}
	operands := make([]Op, len(s.inputs))
	for i, input := range slices.Backward(s.inputs) {
		if i == 0 && s.flexible > 0 && a.bestLeftInMemory(input, s.inputs) {
			operands[i] = *input.home
		} else {
			operands[i] = a.fetch(input, s.inputs)
		}
	}
	if s.target != nil && s.inputs[0].home == nil {
		s.inputs[0].home = s.target
	}
	spills := slices.Clone(a.freeSlots)
	for _, input := range s.inputs {
		a.used(input)
	}
	if s.output == nil {
		s.emit(operands, nil)
		return
	}
	// A slot that this step has yet to read must not take the spill that makes room for its output.
	freed := slices.Clone(a.freeSlots[len(spills):])
	a.freeSlots = spills
	a.hold(s.output, a.makeRoom(nil))
	a.freeSlots = append(a.freeSlots, freed...)
	s.emit(operands, s.output.register)
}

// vacate rescues a value that is still wanted from a slot about to be written.
func (a *allocator) vacate(slot Mem, keep []*Value) {
	old := a.carried[(slot.Disp-a.stack.Disp)/vector.Size]
	if old != nil && len(old.uses) > 0 {
		a.fetch(old, keep)
		old.home = nil
	}
}

// bestLeftInMemory reports whether v is not worth a register, which it is if it is wanted again before some
// value that can be dropped for free.
func (a *allocator) bestLeftInMemory(v *Value, keep []*Value) bool {
	if v.register != nil || v.load != nil {
		return false
	}
	if len(v.uses) == 1 {
		return true
	}
	victim := a.held[a.victim(keep)]
	return victim != nil && (victim.home == nil || nextUse(victim) < v.uses[1])
}

func nextUse(v *Value) int {
	if v == nil || len(v.uses) == 0 {
		return math.MaxInt
	}
	return v.uses[0]
}

func (a *allocator) victim(keep []*Value) int {
	best := -1
	for i, v := range a.held {
		if !slices.Contains(keep, v) && (best < 0 || nextUse(v) > nextUse(a.held[best])) {
			best = i
		}
	}
	return best
}

// makeRoom frees a register that holds none of keep.
func (a *allocator) makeRoom(keep []*Value) int {
	i := a.victim(keep)
	a.evict(i)
	return i
}

func (a *allocator) evict(i int) {
	v := a.held[i]
	if v != nil && v.home == nil && len(v.uses) > 0 {
		last := len(a.freeSlots) - 1
		slot := a.freeSlots[last]
		a.freeSlots, v.home, v.spilled = a.freeSlots[:last], &slot, true
		VMOVDQU(v.register, slot)
	}
	a.release(v)
}

func (a *allocator) fetch(v *Value, keep []*Value) VecPhysical {
	if v.register == nil {
		a.loadInto(v, a.makeRoom(keep))
	}
	return v.register
}

func (a *allocator) loadInto(v *Value, i int) {
	switch {
	case v.register != nil:
		VMOVDQA(v.register, registers[i])
		a.release(v)
	case v.load != nil:
		v.load(*v.home, registers[i])
	default:
		VMOVDQU(*v.home, registers[i])
	}
	a.hold(v, i)
}

// moveTo puts v in register i, given that those before it are settled.
func (a *allocator) moveTo(v *Value, i int) {
	occupant := a.held[i]
	if occupant == v {
		return
	}
	if free := slices.Index(a.held[:], nil); occupant != nil && free >= 0 {
		a.loadInto(occupant, free)
	}
	a.evict(i)
	a.loadInto(v, i)
}

func (a *allocator) hold(v *Value, i int) { a.held[i], v.register = v, registers[i] }

func (a *allocator) release(v *Value) {
	if v != nil && v.register != nil {
		a.held[slices.Index(a.held[:], v)], v.register = nil, nil
	}
}

func (a *allocator) used(v *Value) {
	v.uses = v.uses[1:]
	if len(v.uses) > 0 {
		return
	}
	a.release(v)
	if v.spilled {
		a.freeSlots = append(a.freeSlots, *v.home)
		v.home, v.spilled = nil, false
	}
}
