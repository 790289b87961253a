package edwards

import (
	"math/big"

	"sslspeed/algos/internal/comb"
)

// Quad is four field elements, one to a lane, in signed limbs that divide the prime's bits as evenly as
// they can. A word holds two limbs, the lower in its low half.
type Quad interface{ [5][4]uint64 | [8][4]uint64 }

// Lanes is the curve formulas on a Quad at a time. It is like Limbs, with a Point's elements as the lanes.
type Lanes[V Quad] struct {
	// Mul brings limbs of up to twice the radix in x within the bounds of all the others.
	Mul    func(z, x, y *V)
	Square func(z *V, times int)
	// Ladder has 1 and x₁ in the last lanes of u.
	Ladder func(p, u *V, swaps *uint64, bits int)
	Double func(p *V, times int)
	// Prepare makes an addend, given the scales 1, 1, 2d and 2.
	Prepare func(q, p, scales *V)
	Add     func(p, q *V, negate uint64)
	Pick    func(q *V, row []V, index uint8)
	Width   comb.Width
}

// UseLanes does the ladder and the sums with this code, and square roots too if asked.
func UseLanes[E Element, V Quad](c *Implementation[E], code Lanes[V], forRoots bool) {
	form := newQuadForm(c, code.Mul)
	one, room := small[E](1), new([3]V)
	p, u, scales := &room[0], &room[1], &room[2]
	form.enter(scales, &Point[E]{one, one, c.twiceTwistedD, small[E](2)})
	c.ladder = func(state *Point[E], inputs *[2]E) {
		form.enter(p, state)
		c.points[1] = Point[E]{2: one, 3: inputs[0]}
		form.enter(u, &c.points[1])
		code.Ladder(p, u, &inputs[1][0], c.Prime.BitLen())
		form.leave(state[:2], p)
	}
	if forRoots {
		power := newRootPower(c.Spec, code.Mul, code.Square)
		c.rootTwo = func(pair *Point[E]) {
			form.enter(p, pair)
			power.raise(p)
			form.leave(pair[:2], p)
		}
	}
	prepare := func(q, p *V) { code.Prepare(q, p, scales) }
	c.sums = &group[E, V, V, V]{
		curve: c, width: code.Width, enter: form.enter, leave: func(to *Point[E], p *V) { form.leave(to[:atT], p) },
		double: code.Double, prepare: prepare, add: code.Add, tabulate: prepare, addEntry: code.Add, pick: code.Pick,
	}
}

// quadForm converts between Elements and a Quad.
type quadForm[E Element, V Quad] struct {
	curve *Implementation[E]
	mul   func(z, x, y *V)
	// pairBits is the bits in two limbs, of which the lower has lowBits.
	pairBits, lowBits uint
	// excess is what the bit above the last limb is worth.
	excess E
	ones   *V
}

func newQuadForm[E Element, V Quad](c *Implementation[E], mul func(z, x, y *V)) *quadForm[E, V] {
	length := uint(c.Prime.BitLen())
	f := &quadForm[E, V]{curve: c, mul: mul, ones: new(V)}
	f.pairBits = length / uint(len(*f.ones))
	f.lowBits = (f.pairBits + 1) / 2
	excess := new(big.Int).Lsh(big.NewInt(1), length)
	f.excess = fromInt[E](excess.Sub(excess, c.Prime))
	(*f.ones)[0] = [4]uint64{1, 1, 1, 1}
	return f
}

func (f *quadForm[E, V]) enter(z *V, from *Point[E]) {
	for lane := range from {
		var x wide
		copy(x[:], words(&from[lane]))
		for i := range len(*z) {
			pair := x.from(i * int(f.pairBits))
			if i < len(*z)-1 { // a tight element may have one more bit, which the last limb keeps
				pair &= 1<<f.pairBits - 1
			}
			(*z)[i][lane] = pair&(1<<f.lowBits-1) | pair>>f.lowBits<<32
		}
	}
	f.mul(z, z, f.ones)
}

// leave converts the first lanes. The limbs of each add up to less than the prime, but of either sign.
func (f *quadForm[E, V]) leave(to []E, x *V) {
	for lane := range to {
		var z wide
		var sum int64
		for i := range len(*x) {
			pair := (*x)[i][lane]
			sum += int64(int32(pair)) + int64(pair)>>32<<f.lowBits
			digit, at := uint64(sum)&(1<<f.pairBits-1), uint(i)*f.pairBits
			z[at/64] |= digit << (at % 64)
			z[at/64+1] |= digit >> 1 >> (63 - at%64)
			sum >>= f.pairBits
		}
		var borrowed E
		for i := range len(borrowed) {
			to[lane][i], borrowed[i] = z[i], f.excess[i]&uint64(sum)
		}
		to[lane] = f.curve.sub(to[lane], borrowed)
	}
}
