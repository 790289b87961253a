package weierstrass

import "sslspeed/algos/internal/comb"

// Multiplication by a secret scalar, in constant time.

const (
	// windowWidth suits a row that is built for one multiplication.
	windowWidth   comb.Width = 5
	windowEntries            = 1 << (windowWidth - 1)
	maxDigits                = 64 * maxLimbs / windowWidth
)

// combWidthFor suits rows that are built once. Wider ones cost more to scan than they save, above all
// once they outgrow a second-level cache.
func combWidthFor(bits int) comb.Width {
	if bits > 384 {
		return 6
	}
	return 7
}

func (c *Curve) newCombRows() []row {
	rows, rowWords := make([]row, c.combWidth.Digits(c.bits)), c.combWidth.Entries()*c.affineWords()
	all, room := make([]uint64, len(rows)*rowWords), make([]jacobian, c.combWidth.Entries())
	p := c.generator
	for i := range rows {
		rows[i] = all[i*rowWords:][:rowWords]
		c.oddMultiples(rows[i], room, &p)
		c.double(&p, int(c.combWidth))
	}
	return rows
}

func (c *Curve) recode(room *[maxDigits]comb.Digit, width comb.Width, k *element) []comb.Digit {
	digits, n := room[:width.Digits(c.bits)], c.order.limbs
	width.Recode(digits, k[:n], c.order.prime[:n])
	return digits
}

// addLast is addAffine for the last digit of a scalar. Only there can the sum so far have wrapped
// around the order, and so be the very point that is added to it. It cannot be the opposite point,
// since the scalar is not zero.
func (c *Curve) addLast(p *jacobian, q affine, negate uint64) {
	twice := c.lift(q, negate)
	c.double(&twice, 1)
	c.addAffine(p, q, negate)
	c.choosePoint(p, &twice, zeroMask(&p.z))
}

// addSecret takes in the i-th of n digits, from its row, with q as room for an entry.
func (c *Curve) addSecret(p *jacobian, q affine, r row, digit comb.Digit, i, n int) {
	comb.Select(q, r, digit.Index, c.features)
	switch i {
	case 0:
		*p = c.lift(q, uint64(digit.Negate))
	case n - 1:
		c.addLast(p, q, uint64(digit.Negate))
	default:
		c.addAffine(p, q, uint64(digit.Negate))
	}
}

// multiplyByWindows sets p to k·p.
func (c *Curve) multiplyByWindows(p *jacobian, k *element) {
	var (
		multiples [windowEntries]jacobian
		words     [windowEntries * maxAffineWords]uint64
		entry     [maxAffineWords]uint64
		room      [maxDigits]comb.Digit
	)
	r, digits := words[:windowEntries*c.affineWords()], c.recode(&room, windowWidth, k)
	c.oddMultiples(r, multiples[:], p)
	for i := range digits {
		if i > 0 {
			c.double(p, int(windowWidth))
		}
		c.addSecret(p, entry[:c.affineWords()], r, digits[len(digits)-1-i], i, len(digits))
	}
}

// multiplyGenerator returns k times the generator.
func (c *Curve) multiplyGenerator(k *element) (p jacobian) {
	var (
		entry [maxAffineWords]uint64
		room  [maxDigits]comb.Digit
	)
	rows := c.combRows()
	for i, digit := range c.recode(&room, c.combWidth, k) {
		c.addSecret(&p, entry[:c.affineWords()], rows[i], digit, i, len(rows))
	}
	return p
}
