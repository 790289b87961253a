package main

// An S-box's input bits are the first wires, from the least significant up. Each gate adds one.
const (
	inputs    = 6
	mostWires = 256
)

// table is a wire's value for each of the 64 inputs.
type table = uint64

var inputTables = [inputs]table{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// kind is one of the gates that AVX2 has, by the letter that it is written with.
type kind byte

const (
	and    kind = '&'
	or     kind = '|'
	xor    kind = '^'
	andNot kind = '>' // a &^ b
)

type gate struct {
	kind kind
	a, b int
}

func (g gate) evaluate(tables []table) table {
	a, b := tables[g.a], tables[g.b]
	switch g.kind {
	case and:
		return a & b
	case or:
		return a | b
	case xor:
		return a ^ b
	}
	return a &^ b
}

// network has a gate and a table for each wire. The inputs' gates mean nothing.
type network struct {
	gates   []gate
	tables  []table
	outputs []int
}

func newNetwork() *network {
	return &network{gates: make([]gate, inputs, mostWires), tables: append(make([]table, 0, mostWires), inputTables[:]...)}
}

func (n *network) add(g gate) int {
	n.gates, n.tables = append(n.gates, g), append(n.tables, g.evaluate(n.tables))
	return len(n.gates) - 1
}

// goal is a function that matters only for the inputs in care.
type goal struct{ want, care table }

func (g goal) metBy(t table) bool { return (t^g.want)&g.care == 0 }

// goalOf finds the inputs for which some output would notice a change in a wire, and the wires that depend on it.
func (n *network) goalOf(wire int) (g goal, depends [mostWires]bool) {
	var flipped [mostWires]table
	copy(flipped[:], n.tables)
	flipped[wire], depends[wire] = ^n.tables[wire], true
	for i := wire + 1; i < len(n.gates); i++ {
		gate := n.gates[i]
		flipped[i], depends[i] = gate.evaluate(flipped[:]), depends[gate.a] || depends[gate.b]
	}
	g.want = n.tables[wire]
	for _, output := range n.outputs {
		g.care |= flipped[output] ^ n.tables[output]
	}
	return g, depends
}

// neededBeside finds the wires that the outputs would need even if one wire came from elsewhere.
func (n *network) neededBeside(wire int) (needed [mostWires]bool) {
	for _, output := range n.outputs {
		needed[output] = true
	}
	needed[wire] = false
	for i := len(n.gates) - 1; i >= 0; i-- {
		if i < inputs {
			needed[i] = true
		} else if needed[i] {
			needed[n.gates[i].a], needed[n.gates[i].b] = true, true
			needed[wire] = false
		}
	}
	return needed
}

// rewired is what the outputs need once one wire stands for another, depth first.
func (n *network) rewired(old, replacement int) *network {
	next := newNetwork()
	var moved [mostWires]int
	var visit func(wire int) int
	visit = func(wire int) int {
		if wire == old {
			wire = replacement
		}
		if wire < inputs {
			return wire
		}
		if moved[wire] == 0 {
			g := n.gates[wire]
			moved[wire] = next.add(gate{g.kind, visit(g.a), visit(g.b)})
		}
		return moved[wire]
	}
	for _, output := range n.outputs {
		next.outputs = append(next.outputs, visit(output))
	}
	return next
}
