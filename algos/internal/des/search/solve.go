package main

import (
	"math/rand/v2"
	"slices"
)

// solver adds gates to a network to meet a goal. Its choices are random, so that trying again finds another way.
type solver struct {
	*network
	random *rand.Rand
	usable []int // the wires that it may build on
}

func (s *solver) add(g gate) int {
	wire := s.network.add(g)
	s.usable = append(s.usable, wire)
	return wire
}

// dropFrom takes back the wires added since there were so many.
func (s *solver) dropFrom(size int) {
	s.usable = s.usable[:len(s.usable)-(len(s.gates)-size)]
	s.gates, s.tables = s.gates[:size], s.tables[:size]
}

// solve meets a goal with at most so many new gates, if it can, and may split it on the given inputs.
func (s *solver) solve(g goal, budget int, selectors []int) (wire int, found bool) {
	if g.want&g.care&1 == 1 || budget < 0 { // no gate makes a one of zeros
		return 0, false
	}
	for _, wire := range s.usable {
		if g.metBy(s.tables[wire]) {
			return wire, true
		}
	}
	if budget >= 1 {
		wire, found = s.oneGate(g)
	}
	if budget >= 2 && !found {
		wire, found = s.twoGates(g)
	}
	if budget >= 3 && !found {
		wire, found = s.split(g, budget, selectors)
	}
	return wire, found
}

// lastGate gives a gate of wires a and next that is not an XOR, and what next must be for it to meet the goal.
func (s *solver) lastGate(g goal, a, next int) (last gate, rest goal, possible bool) {
	t := s.tables[a]
	switch covers := g.want&^t&g.care == 0; {
	case covers && s.random.IntN(2) == 0:
		return gate{and, a, next}, goal{g.want, g.care & t}, true
	case covers:
		return gate{andNot, a, next}, goal{^g.want, g.care & t}, true
	case t&^g.want&g.care == 0:
		return gate{or, a, next}, goal{g.want, g.care &^ t}, true
	}
	return gate{andNot, next, a}, goal{g.want, g.care &^ t}, t&g.want&g.care == 0
}

func (s *solver) oneGate(g goal) (wire int, found bool) {
	for i, a := range s.usable {
		t := s.tables[a]
		for _, b := range s.usable[:i] {
			if g.metBy(t ^ s.tables[b]) {
				return s.add(gate{xor, a, b}), true
			}
		}
		if g.want&^t&g.care != 0 && t&^g.want&g.care != 0 {
			continue
		}
		for _, b := range s.usable {
			for _, kind := range []kind{and, or, andNot} {
				if g.metBy(gate{kind, a, b}.evaluate(s.tables)) {
					return s.add(gate{kind, a, b}), true
				}
			}
		}
	}
	return 0, false
}

func (s *solver) twoGates(g goal) (wire int, found bool) {
	for _, a := range s.usable {
		last, rest, possible := s.lastGate(g, a, len(s.gates))
		if !possible {
			continue
		}
		if _, found := s.oneGate(rest); found {
			return s.add(last), true
		}
	}
	// For a last gate that is an XOR, look each gate's table up among those that some wire would complete.
	const hashBits = 14
	hash := func(t table) uint64 { return t & g.care * 0x9e3779b97f4a7c15 >> (64 - hashBits) }
	var completedBy [1 << hashBits]uint8
	for _, wire := range s.usable {
		completedBy[hash(s.tables[wire]^g.want)] = uint8(wire + 1)
	}
	for i, a := range s.usable {
		for _, b := range s.usable[:i] {
			x, y := s.tables[a], s.tables[b]
			for n, t := range [...]table{x & y, x | y, x ^ y, x &^ y, y &^ x} {
				other := int(completedBy[hash(t)]) - 1
				if other >= 0 && g.metBy(t^s.tables[other]) {
					first := [...]gate{{and, a, b}, {or, a, b}, {xor, a, b}, {andNot, a, b}, {andNot, b, a}}[n]
					return s.add(gate{xor, other, s.add(first)}), true
				}
			}
		}
	}
	return 0, false
}

// splitTries is how many ways of splitting a goal are compared.
const splitTries = 3

// split meets the goal where one input has one value, and then corrects the result where it has the other. The
// idea is in Kwan's "Reducing the Gate Count of Bitslice DES" (2000).
func (s *solver) split(g goal, budget int, selectors []int) (wire int, found bool) {
	size := len(s.gates)
	var best []gate
	for range min(splitTries, 2*len(selectors)) {
		i := s.random.IntN(len(selectors))
		if s.splitOn(g, budget, selectors[i], slices.Concat(selectors[:i], selectors[i+1:])) {
			best = slices.Clone(s.gates[size:])
			budget = len(best) - 1
		}
		s.dropFrom(size)
	}
	for _, gate := range best {
		wire = s.add(gate)
	}
	return wire, best != nil
}

func (s *solver) splitOn(g goal, budget, selector int, others []int) bool {
	size, set := len(s.gates), inputTables[selector]
	// Each way is a gate that is constant where the first part counts, and passes or inverts the second elsewhere.
	ways := [...]struct {
		kind                             kind
		selectorFirst                    bool
		first, constant, invertingSecond table
	}{{and, false, ^set, 0, 0}, {andNot, true, ^set, 0, ^table(0)}, {andNot, false, set, 0, 0}, {or, false, set, ^table(0), 0}}
	way := ways[s.random.IntN(len(ways))]
	first, found := s.solve(goal{g.want ^ way.constant, g.care & way.first}, budget-2, others)
	if !found {
		return false
	}
	budget -= len(s.gates) - size
	second, found := s.solve(goal{g.want ^ s.tables[first] ^ way.invertingSecond, g.care &^ way.first}, budget-2, others)
	if !found {
		return false
	}
	correction := gate{way.kind, second, selector}
	if way.selectorFirst {
		correction.a, correction.b = selector, second
	}
	s.add(gate{xor, first, s.add(correction)})
	return true
}
