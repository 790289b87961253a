// Command search finds small circuits for the S-boxes of DES, for the bit-sliced kernel. It prints
// ../circuits.txt, in about a minute, with the same result each time.
//
// It builds a circuit, and then over and over takes out one wire, with all that only that wire needs, and builds
// it anew from the rest. A change that adds a gate is seldom kept, as in simulated annealing.
package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"sslspeed/algos/internal/des"
)

const (
	starts     = 32   // circuits to start from for each S-box; the better half go on from each heat
	firstMoves = 1500 // in the first heat; they double with each
	uphill     = 0.03 // the share of moves that may add a gate
)

// circuit computes S(x ⊕ origin) ⊕ S(origin), since no gate makes a one of zeros.
type circuit struct {
	*network
	origin int
	bits   []int // of the half, that the outputs go to
}

func main() {
	for box := range 8 {
		random := rand.New(rand.NewPCG(uint64(box), 0))
		field := make([]circuit, starts)
		for i := range field {
			field[i] = build(box, random)
		}
		for moves := firstMoves; ; moves *= 2 {
			for i := range field {
				field[i].network = improve(field[i].network, moves, random)
			}
			if len(field) == 1 {
				break
			}
			slices.SortStableFunc(field, func(a, b circuit) int { return len(a.gates) - len(b.gates) })
			field = field[:len(field)/2]
		}
		field[0].print()
	}
}

func build(box int, random *rand.Rand) circuit {
	c := circuit{network: newNetwork(), origin: random.IntN(64)}
	var wants [32]table
	for x := range 64 {
		for half := des.Substitute(box, x^c.origin) ^ des.Substitute(box, c.origin); half != 0; half &= half - 1 {
			wants[bits.TrailingZeros32(half)] |= 1 << x
		}
	}
	s := solver{c.network, random, random.Perm(inputs)}
	for _, bit := range random.Perm(len(wants)) {
		for found := wants[bit] == 0; !found; {
			var wire int
			wire, found = s.solve(goal{wants[bit], ^table(0)}, 40, random.Perm(inputs))
			if found {
				c.outputs, c.bits = append(c.outputs, wire), append(c.bits, bit)
			}
		}
	}
	return c
}

func improve(n *network, moves int, random *rand.Rand) *network {
	best := n
	for range moves {
		n = move(n, random)
		if len(n.gates) <= len(best.gates) {
			best = n
		}
	}
	return best
}

func move(n *network, random *rand.Rand) *network {
	size := len(n.gates)
	wire := inputs + random.IntN(size-inputs)
	g, depends := n.goalOf(wire)
	needed := n.neededBeside(wire)
	s, budget := solver{network: n, random: random}, 0
	for _, i := range random.Perm(size) {
		if !needed[i] {
			budget++
		}
		if !depends[i] && (needed[i] || random.IntN(2) == 0) {
			s.usable = append(s.usable, i)
		}
	}
	if random.Float64() < uphill {
		budget, size = budget+1, size+1
	}
	defer s.dropFrom(len(n.gates))
	replacement, found := s.solve(g, budget, random.Perm(inputs))
	if !found {
		return n
	}
	if next := n.rewired(wire, replacement); len(next.gates) <= size {
		return next
	}
	return n
}

// print writes one line: the origin, each output as wire:bit, and the gates.
func (c circuit) print() {
	fmt.Print(c.origin)
	for i, wire := range c.outputs {
		fmt.Printf(" %d:%d", wire, c.bits[i])
	}
	for _, g := range c.gates[inputs:] {
		fmt.Printf(" %d%c%d", g.a, g.kind, g.b)
	}
	fmt.Println()
}
