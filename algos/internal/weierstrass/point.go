package weierstrass

// jacobian is the point (x/z², y/z³), in Montgomery form. It is at infinity if z is zero.
//
// On P-521, addAffine's assembly leaves x and y not fully reduced. Only it and Curve.mul take those.
type jacobian = struct{ x, y, z element }

// affine is the limbs of x, then of y, fully reduced, and padded to a multiple of four words.
type affine = []uint64

const maxAffineWords = (2*maxLimbs + 3) &^ 3

// row is the affine points p, 3p, 5p and so on.
type row = []uint64

func (c *Curve) affineWords() int { return (2*c.field.limbs + 3) &^ 3 }

func (c *Curve) entry(r row, i int) affine { return r[i*c.affineWords():][:c.affineWords()] }

func (c *Curve) pack(q affine, p *jacobian) {
	n := c.field.limbs
	copy(q[:n], p.x[:])
	copy(q[n:2*n], p.y[:])
}

// lift returns q, or -q if negate is 1.
func (c *Curve) lift(q affine, negate uint64) (p jacobian) {
	f := &c.field
	copy(p.x[:f.limbs], q)
	copy(p.y[:f.limbs], q[f.limbs:])
	p.z = f.one
	var opposite element
	f.subtract(&opposite, &f.prime, &p.y)
	f.choose(&p.y, &opposite, -negate)
	return p
}

// scale multiplies p's x by the square of a factor, and its y by the cube.
func (c *Curve) scale(p *jacobian, factor *element) {
	var square element
	c.mul(&square, factor, factor)
	c.mul(&p.y, &p.y, factor)
	c.mul(&p.x, &p.x, &square)
	c.mul(&p.y, &p.y, &square)
}

// withDouble returns p and 2p with the same z, which only the second holds.
func (c *Curve) withDouble(p *jacobian) (once, twice jacobian) {
	once, twice = *p, *p
	c.scale(&once, &p.y) // as doubling multiplies z by y
	c.double(&twice, 1)
	return once, twice
}

// choosePoint sets p to q if the mask is all ones.
func (c *Curve) choosePoint(p, q *jacobian, mask uint64) {
	c.field.choose(&p.x, &q.x, mask)
	c.field.choose(&p.y, &q.y, mask)
	c.field.choose(&p.z, &q.z, mask)
}

// oddMultiples fills a row with an entry for each point of room, at the price of one inversion. The idea
// of making such a row by additions with a shared z is Longa and Miri's.
func (c *Curve) oddMultiples(r row, room []jacobian, p *jacobian) {
	var pair [2]jacobian
	pair[0], pair[1] = c.withDouble(p)
	room[0] = pair[0]
	for i := 1; i < len(room); i++ {
		c.addCoZ(&pair)
		room[i] = pair[0]
	}

	// Each sum holds the ratio of its z to the one before, so the inverses follow from the last.
	var inverse element
	c.field.divide(&inverse, &c.field.rr, &pair[1].z)
	for i := len(room) - 1; i >= 0; i-- {
		c.scale(&room[i], &inverse)
		c.pack(c.entry(r, i), &room[i])
		c.mul(&inverse, &inverse, &room[i].z)
	}
}
