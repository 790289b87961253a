package main

import (
	"fmt"
	"slices"

	"sslspeed/algos/_asm/internal/arm"
)

// value is the result of a step, by the step's place.
type value int

// step is an instruction, whose format takes the registers of its operands and then of any result.
type step struct {
	format    string
	operands  []value
	hasResult bool
}

// program is straight-line code, to which it assigns registers.
type program struct {
	names []string // of the registers
	steps []step
}

func (p *program) compute(format string, operands ...value) value {
	p.steps = append(p.steps, step{format, operands, true})
	return value(len(p.steps) - 1)
}

func (p *program) effect(format string, operands ...value) {
	p.steps = append(p.steps, step{format, operands, false})
}

// nextUse returns the first step from here on that reads v, or the number of steps if none does.
func (p *program) nextUse(v value, from int) int {
	for from < len(p.steps) && !slices.Contains(p.steps[from].operands, v) {
		from++
	}
	return from
}

// emit writes the program as a function. When registers run out, the value that is needed last goes
// to the stack, which only general registers ever need.
func (p *program) emit(name string) {
	const slots = 8
	arm.Function(name, 8*slots, "lanes", "constants")
	const none value = -1
	registers, stack := slices.Repeat([]value{none}, len(p.names)), slices.Repeat([]value{none}, slots)
	place := func(v value, now int) int {
		r := slices.Index(registers, none)
		if r < 0 {
			r = slices.Index(registers, slices.MaxFunc(registers, func(a, b value) int { return p.nextUse(a, now) - p.nextUse(b, now) }))
			slot := slices.Index(stack, none)
			stack[slot] = registers[r]
			arm.Op("MOVD", p.names[r], arm.At("RSP", 1+slot))
		}
		registers[r] = v
		return r
	}
	for now, s := range p.steps {
		var names []any
		for _, v := range s.operands {
			if slot := slices.Index(stack, v); slot >= 0 {
				r := place(v, now)
				arm.Op("MOVD", arm.At("RSP", 1+slot), p.names[r])
				stack[slot] = none
			}
			names = append(names, p.names[slices.Index(registers, v)])
		}
		for _, v := range s.operands {
			if p.nextUse(v, now+1) == len(p.steps) {
				registers[slices.Index(registers, v)] = none
			}
		}
		if s.hasResult {
			names = append(names, p.names[place(value(now), now+1)])
		}
		arm.Op(fmt.Sprintf(s.format, names...))
	}
	arm.Op("RET")
}
