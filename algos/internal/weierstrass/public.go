package weierstrass

import "math/bits"

// Multiplication by public scalars, in variable time, by Möller's interleaving of non-adjacent forms
// ("Algorithms for multi-exponentiation", 2001).

// A digit of width w is odd and below 2^(w-1) in magnitude, so its row has 2^(w-2) entries.
const (
	// generatorWidth keeps the generator's row, which is built once, in a second-level cache.
	generatorWidth = 12
	// A key's row is built for each signature. It pays to widen it on the larger curves.
	keyWidth, wideKeyWidth = 5, 6
	maxTerms               = 64*maxLimbs/keyWidth + 1
)

// term is digit·2^place.
type term struct{ digit, place int16 }

func (c *Curve) newGeneratorRow() row {
	room := make([]jacobian, 1<<(generatorWidth-2))
	r := make(row, len(room)*c.affineWords())
	c.oddMultiples(r, room, &c.generator)
	return r
}

// appendTerms appends terms that add up to k, lowest first, at least width places apart.
func (c *Curve) appendTerms(terms []term, k *element, width uint) []term {
	var padded [maxLimbs + 2]uint64
	copy(padded[:], k[:])
	// What is left to spell is k>>place, plus the one that a negative digit borrowed.
	var borrowed uint64
	for place := uint(0); place < uint(c.bits) || borrowed == 1; {
		left := bitsAt(padded[:], place) + borrowed
		zeros := uint(bits.TrailingZeros64(left))
		if zeros > 64-width {
			place += zeros
			continue
		}
		digit := int64(left<<(64-width-zeros)) >> (64 - width)
		terms = append(terms, term{int16(digit), int16(place + zeros)})
		borrowed = uint64(digit) >> 63
		place += zeros + width
	}
	return terms
}

// interleave returns u times the generator plus v times a key, keeping nothing.
func (c *Curve) interleave(u, v *element, key *jacobian) (p jacobian) {
	const maxEntries = 1 << (wideKeyWidth - 2)
	var (
		multiples [maxEntries]jacobian
		words     [maxEntries * maxAffineWords]uint64
		room      [2][maxTerms]term
	)
	width := uint(keyWidth)
	if c.bits > 384 {
		width = wideKeyWidth
	}
	c.oddMultiples(words[:], multiples[:1<<(width-2)], key)
	rows := [2]row{c.generatorRow(), words[:]}
	// A term of zero ends each list, below every place.
	end := term{place: -1}
	terms := [2][]term{c.appendTerms(append(room[0][:0], end), u, generatorWidth), c.appendTerms(append(room[1][:0], end), v, width)}

	for place := int16(0); ; {
		side := 0
		if terms[1][len(terms[1])-1].place > terms[0][len(terms[0])-1].place {
			side = 1
		}
		next := terms[side][len(terms[side])-1]
		terms[side] = terms[side][:len(terms[side])-1]
		if doublings := place - max(next.place, 0); doublings > 0 {
			c.double(&p, int(doublings))
		}
		if next == end {
			return p
		}
		place = next.place
		c.addPublic(&p, rows[side], int(next.digit))
	}
}

// addPublic adds a digit times a row's point to any p.
func (c *Curve) addPublic(p *jacobian, r row, digit int) {
	q, negate := c.entry(r, max(digit, -digit)/2), uint64(digit)>>63
	if isZero(&p.z) {
		*p = c.lift(q, negate)
		return
	}
	c.addAffine(p, q, negate, nil, 0)
	if isZero(&p.z) && c.product(p.x, c.field.one) == (element{}) {
		*p = c.lift(q, negate)
		c.double(p, 1)
	}
}

// xReducesTo reports whether p's affine x is r modulo the order, without an inversion.
func (c *Curve) xReducesTo(p *jacobian, r element) bool {
	if isZero(&p.z) {
		return false
	}
	x, factor := c.product(p.x, c.field.one), c.product(c.product(p.z, p.z), c.inward[0])
	for c.field.isReduced(&r) {
		if c.product(r, factor) == x {
			return true
		}
		if c.field.addMasked(&r, &r, &c.order.prime, ^uint64(0)) != 0 {
			break
		}
	}
	return false
}
