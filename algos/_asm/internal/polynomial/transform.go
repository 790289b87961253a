package polynomial

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

const (
	wordsInVector = 8
	held          = 8 // vectors in registers
	// layersInPass keeps a turn short enough for the processor to overlap it with the next. Its four
	// butterflies alone would leave the multipliers waiting.
	layersInPass = 2
)

// tracked is a vector, with what the generator knows of it. That gives each butterfly its root, and
// proves that no lane overflows.
type tracked struct {
	VecVirtual
	places [wordsInVector]int // of its words in the polynomial, on the first turn of the loop
	bound  float64            // on its magnitude, in units of Q
}

// pass is a loop that takes the polynomial through some layers, eight vectors a turn.
type pass struct {
	Ring
	v        [held]*tracked
	q        VecVirtual
	step     int        // in vectors, from turn to turn
	table    Mem        // this turn's constants
	rows     [][]uint32 // every turn's
	inUse    []uint32   // the constants last broadcast, and
	register Factor     // where they are
}

// layer emits one layer of butterflies for a turn, with any shuffles that go with it.
type layer func(*pass)

// Forward emits the transform of src into dst, both in the standard's order. No coefficient of src
// may exceed Q in magnitude, and none of dst exceeds the bound, in units of Q.
func (r Ring) Forward(name string, bound float64) {
	var far, near []layer
	for apart := held / 2; apart > 0; apart /= 2 {
		far = append(far, func(p *pass) { p.forward(apart) })
	}
	for apart := r.Vectors() / held / 2; apart > 0; apart /= 2 {
		near = append(near, func(p *pass) { p.forward(apart) })
	}
	for i, shuffle := range []func(a, b *tracked){swapHalves, zip, zip} {
		near = append(near, func(p *pass) {
			p.pairs(1, shuffle)
			p.forward(1)
			if i == 2 {
				p.pairs(1, zip)
				p.pairs(1, swapHalves)
			}
		})
	}
	r.Function(name, "(dst, src *poly)", "is the number-theoretic transform.")
	dst, src, q := Pointer("dst"), Pointer("src"), r.Constant(r.Q)
	reached := r.passes("forwardFar", dst, src, q, r.Vectors()/held, 1, far)
	if r.passes("forwardNear", dst, dst, q, 1, reached, near) > min(bound, r.limit()) {
		panic("the transform exceeds its bound")
	}
	End()
}

// Inverse emits the inverse transform in place, with its result multiplied by scale. No coefficient
// may exceed the bound, in units of Q.
func (r Ring) Inverse(name string, bound float64, scale int) {
	var near []layer
	for i := range 3 {
		near = append(near, func(p *pass) {
			if i == 0 {
				p.pairs(1, swapHalves)
			}
			p.pairs(1, unzip)
			p.inverse(1)
			if i == 2 {
				p.pairs(1, swapHalves)
			}
		})
	}
	for apart := 1; apart < r.Vectors()/held; apart *= 2 {
		near = append(near, func(p *pass) { p.inverse(apart) })
	}
	scale = scale * r.Power(r.words(), -1) % r.Q
	last := func(p *pass) {
		p.pairs(held/2, p.sumAndDifference)
		for _, sum := range p.v[:held/2] {
			p.multiply(sum, func(int) int { return scale })
		}
		for _, difference := range p.v[held/2:] {
			p.multiply(difference, func(int) int { return scale * r.Power(r.Root, -r.Reversed(1)) })
		}
	}
	far := []layer{func(p *pass) { p.inverse(1) }, func(p *pass) { p.inverse(2) }, last}
	r.Function(name, "(p *poly)", "is the inverse transform.")
	at, q := Pointer("p"), r.Constant(r.Q)
	bound = r.passes("inverseNear", at, at, q, 1, bound, near)
	r.passes("inverseFar", at, at, q, r.Vectors()/held, bound, far)
	End()
}

// passes takes groups of vectors that are stride apart through the layers, and returns the bound after them.
func (r Ring) passes(name string, dst, src Mem, q VecVirtual, stride int, bound float64, layers []layer) float64 {
	var group [held]*tracked
	for i := range group {
		group[i] = &tracked{bound: bound}
		for j := range wordsInVector {
			group[i].places[j] = i*stride*wordsInVector + j
		}
	}
	for first := 0; first < len(layers); first += layersInPass {
		p := &pass{Ring: r, v: group, q: q, step: 1, table: Mem{Base: GP64()}, rows: make([][]uint32, r.Vectors()/held)}
		if stride == 1 {
			p.step = held
		}
		p.emit(fmt.Sprint(name, first), dst, src, stride, layers[first:min(first+layersInPass, len(layers))])
		src = dst
	}
	return slices.MaxFunc(group[:], func(a, b *tracked) int { return cmp.Compare(a.bound, b.bound) }).bound
}

func (p *pass) emit(name string, dst, src Mem, stride int, layers []layer) {
	index := GP64()
	LEAQ(NewDataAddr(NewStaticSymbol(name), 0), p.table.Base)
	Repeat(name+"Turn", index, p.step*vector.Size, len(p.rows), func() {
		for i, v := range p.v {
			v.VecVirtual = Fetch(src.Idx(index, 1).Offset(i * stride * vector.Size))
		}
		for _, emit := range layers {
			emit(p)
		}
		for i, v := range p.v {
			VMOVDQU(v.VecVirtual, dst.Idx(index, 1).Offset(i*stride*vector.Size))
		}
		p.align()
		ADDQ(U32(4*len(p.rows[0])), p.table.Base)
	})
	vector.Dwords(name, slices.Concat(p.rows...)...)
}

func (p *pass) pairs(apart int, visit func(a, b *tracked)) {
	for i := range p.v {
		if i&apart == 0 {
			visit(p.v[i], p.v[i+apart])
		}
	}
}

// exponent returns the root's exponent for the butterfly that the word at a place takes part in.
func (p *pass) exponent(a, b *tracked, place int) int {
	return p.Reversed((p.words() + place) >> bits.Len(uint(b.places[0]-a.places[0])))
}

// forward is a layer of Cooley and Tukey's butterflies. All products come before the first sum, so
// that the sums do not wait in the processor's queues.
func (p *pass) forward(apart int) {
	p.twist(apart, 1)
	p.pairs(apart, p.sumAndDifference)
}

// inverse is a layer of Gentleman and Sande's butterflies.
func (p *pass) inverse(apart int) {
	p.pairs(apart, p.sumAndDifference)
	p.twist(apart, -1)
}

// twist multiplies the second of each pair by its root, or by the inverse for a sign of −1.
func (p *pass) twist(apart, sign int) {
	p.pairs(apart, func(a, b *tracked) {
		p.multiply(b, func(place int) int { return p.Power(p.Root, sign*p.exponent(a, b, place)) })
	})
}

// sumAndDifference reduces its operands first, if either result could overflow.
func (p *pass) sumAndDifference(a, b *tracked) {
	for _, v := range []*tracked{a, b} {
		if a.bound+b.bound >= p.limit() {
			p.multiply(v, func(int) int { return 1 })
		}
	}
	difference := YMM()
	p.pick(VPSUBW, VPSUBD)(b.VecVirtual, a.VecVirtual, difference)
	p.pick(VPADDW, VPADDD)(b.VecVirtual, a.VecVirtual, a.VecVirtual)
	b.VecVirtual = difference
	a.bound += b.bound
	b.bound = a.bound
}

// multiply multiplies each word by the constant for its place, which it adds to the table.
func (p *pass) multiply(v *tracked, constant func(place int) int) {
	values, fractions := make([][]uint32, len(p.rows)), make([][]uint32, len(p.rows))
	uniform := true
	for turn := range p.rows {
		for _, place := range v.places {
			value, fraction := p.Barrett(constant(place + turn*p.step*wordsInVector))
			values[turn] = append(values[turn], p.pair(value))
			fractions[turn] = append(fractions[turn], p.pair(fraction))
			uniform = uniform && p.pair(value) == values[turn][0]
		}
	}
	var by Factor
	if uniform {
		by = p.broadcast(values, fractions)
	} else {
		p.align()
		by.Value, by.Fraction = p.add(values, wordsInVector), p.add(fractions, wordsInVector)
		if p.Lane == Word {
			by.OddFraction = YMM()
			VMOVSHDUP(by.Fraction, by.OddFraction)
		}
	}
	p.Multiply(v.VecVirtual, by, p.q)
	v.bound = p.productBound(v.bound)
}

// broadcast loads a constant that is the same in all lanes, unless the last butterfly did.
func (p *pass) broadcast(values, fractions [][]uint32) Factor {
	if all := slices.Concat(values...); !slices.Equal(all, p.inUse) {
		value, fraction := YMM(), YMM()
		VPBROADCASTD(p.add(values, 1), value)
		VPBROADCASTD(p.add(fractions, 1), fraction)
		p.inUse, p.register = all, Factor{value, fraction, fraction}
	}
	return p.register
}

// add puts the first n of each turn's words in the table, and returns their address.
func (p *pass) add(words [][]uint32, n int) Mem {
	at := p.table.Offset(4 * len(p.rows[0]))
	for turn := range p.rows {
		p.rows[turn] = append(p.rows[turn], words[turn][:n]...)
	}
	return at
}

func (p *pass) align() {
	for turn, row := range p.rows {
		p.rows[turn] = append(row, make([]uint32, -len(row)&(wordsInVector-1))...)
	}
}

// shuffle replaces a and b by two mixtures of them. from numbers a's words 0 to 7, and b's 8 to 15.
func shuffle(a, b *tracked, from [2][wordsInVector]int, emit func(second int, a, b, dst VecVirtual)) {
	places := slices.Concat(a.places[:], b.places[:])
	var mixed [2]tracked
	for i := range mixed {
		mixed[i] = tracked{VecVirtual: YMM(), bound: max(a.bound, b.bound)}
		emit(i, a.VecVirtual, b.VecVirtual, mixed[i].VecVirtual)
		for j, word := range from[i] {
			mixed[i].places[j] = places[word]
		}
	}
	*a, *b = mixed[0], mixed[1]
}

func swapHalves(a, b *tracked) {
	from := [2][wordsInVector]int{{0, 1, 2, 3, 8, 9, 10, 11}, {4, 5, 6, 7, 12, 13, 14, 15}}
	shuffle(a, b, from, func(second int, a, b, dst VecVirtual) {
		if second == 0 {
			VINSERTI128(U8(1), b.AsX(), a, dst)
		} else {
			VPERM2I128(U8(0x31), b, a, dst)
		}
	})
}

// zip is a perfect shuffle within each half. Three of them bring every word back.
func zip(a, b *tracked) {
	from := [2][wordsInVector]int{{0, 8, 1, 9, 4, 12, 5, 13}, {2, 10, 3, 11, 6, 14, 7, 15}}
	shuffle(a, b, from, func(second int, a, b, dst VecVirtual) {
		if second == 0 {
			VPUNPCKLDQ(b, a, dst)
		} else {
			VPUNPCKHDQ(b, a, dst)
		}
	})
}

func unzip(a, b *tracked) {
	from := [2][wordsInVector]int{{0, 2, 8, 10, 4, 6, 12, 14}, {1, 3, 9, 11, 5, 7, 13, 15}}
	shuffle(a, b, from, func(second int, a, b, dst VecVirtual) { VSHUFPS(U8(0x88+0x55*second), b, a, dst) })
}
