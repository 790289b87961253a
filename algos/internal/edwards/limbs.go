package edwards

import "sslspeed/algos/internal/comb"

// Affine is an addend with Z = 1: (y-x)/2, (y+x)/2 and dxy. Halving spares the addition a doubling of Z.
type Affine[E Element] = [3]E

// Limbs is the curve formulas on one Element at a time.
type Limbs[E Element] struct {
	Mul func(z, x, y *E)
	// SquareTwo squares the first two elements of p, one or more times.
	SquareTwo func(p *Point[E], times int)
	// Ladder is that of RFC 7748, section 5. P is x₂, z₂, x₃ and z₃. The inputs are x₁, and a bit for
	// each step that says whether the pair changes places.
	Ladder func(p *Point[E], inputs *[2]E, bits int)
	// Double doubles a point one or more times.
	Double func(p *Point[E], times int)
	// Add adds q, which is Y-X, Y+X, 2dT and 2Z, or subtracts it if negate is 1.
	Add       func(p, q *Point[E], negate uint64)
	AddAffine func(p *Point[E], q *Affine[E], negate uint64)
	// Pick copies one entry of a row, and reads all the others too.
	Pick func(q *Affine[E], row []Affine[E], index uint8)
	// AddAndPick, if there is one, does AddAffine and meanwhile picks the next q, from a row for Width.
	AddAndPick func(p *Point[E], q *Affine[E], negate uint64, row *Affine[E], index uint64)
	// Width is the bits of a secret scalar for each such row.
	Width comb.Width
}

// UseLimbs does all the curve's arithmetic with this code.
func (c *Implementation[E]) UseLimbs(code Limbs[E]) {
	c.field.Mul = code.Mul
	c.ladder = func(p *Point[E], inputs *[2]E) { code.Ladder(p, inputs, c.Prime.BitLen()) }
	c.rootTwo = newRootPower(c.Spec, func(z, x, y *Point[E]) {
		code.Mul(&z[0], &x[0], &y[0])
		code.Mul(&z[1], &x[1], &y[1])
	}, code.SquareTwo).raise
	prepare := func(q, p *Point[E]) {
		*q = Point[E]{c.sub(p[atY], p[atX]), c.add(p[atY], p[atX]), c.mul(p[atT], c.twiceTwistedD), c.add(p[atZ], p[atZ])}
	}
	assign := func(to, from *Point[E]) { *to = *from }
	g := &group[E, Point[E], Point[E], Affine[E]]{
		curve: c, width: code.Width, enter: assign, leave: assign,
		double: code.Double, prepare: prepare, add: code.Add, addEntry: code.AddAffine, pick: code.Pick, addAndPick: code.AddAndPick,
		tabulate: func(a *Affine[E], p *Point[E]) {
			var q Point[E]
			prepare(&q, p)
			inverse := c.divide(small[E](1), q[3])
			*a = Affine[E]{c.mul(q[0], inverse), c.mul(q[1], inverse), c.mul(q[2], inverse)}
		},
	}
	c.newSecretSum, c.newPublicSum = g.newSecretSum, g.newPublicSum
}

// portable has the temporaries of the formulas, with the letters of RFC 7748 and RFC 8032.
type portable[E Element] struct {
	Field[E]
	a24                    uint64
	a, b, c, d, e, f, g, h E
}

// PortableLimbs returns the formulas in plain Go, for one goroutine.
func PortableLimbs[E Element](spec Spec[E]) Limbs[E] {
	w := &portable[E]{Field: spec.Field, a24: spec.A24}
	return Limbs[E]{
		Mul: w.Mul, SquareTwo: w.squareTwo, Ladder: w.ladder, Double: w.double, Pick: pick[E], Width: 5,
		Add: func(p, q *Point[E], negate uint64) {
			w.Mul(&p[atZ], &p[atZ], &q[3])
			w.addAffine(p, (*Affine[E])(q[:]), negate)
		},
		AddAffine: w.addAffine,
	}
}

func (w *portable[E]) squareTwo(p *Point[E], times int) {
	for range times {
		w.Square(&p[0], &p[0])
		w.Square(&p[1], &p[1])
	}
}

// ladder chooses only the doubling's input, since the sum is the same whichever way round the pair is.
func (w *portable[E]) ladder(p *Point[E], inputs *[2]E, bits int) {
	x2, z2, x3, z3 := &p[0], &p[1], &p[2], &p[3]
	a, b, c, d, e, da, cb := &w.a, &w.b, &w.c, &w.d, &w.e, &w.f, &w.g
	for i := bits - 1; i >= 0; i-- {
		w.Add(a, x2, z2)
		w.Sub(b, x2, z2)
		w.Add(c, x3, z3)
		w.Sub(d, x3, z3)
		w.Mul(da, d, a)
		w.Mul(cb, c, b)
		swap := inputs[1][i/64] >> (i % 64) & 1
		exchange(a, c, swap)
		exchange(b, d, swap)
		w.Square(a, a)
		w.Square(b, b)
		w.Add(c, da, cb)
		w.Sub(d, da, cb)
		w.Square(x3, c)
		w.Square(d, d)
		w.Sub(e, a, b)
		w.MulAddSmall(c, e, w.a24, b)
		w.Mul(z3, d, &inputs[0])
		w.Mul(x2, a, b)
		w.Mul(z2, e, c)
	}
}

// double follows RFC 8032, section 5.1.4. It does not read T, so only the last doubling sets it.
func (w *portable[E]) double(p *Point[E], times int) {
	a, b, c, e, f, g, h := &w.a, &w.b, &w.c, &w.e, &w.f, &w.g, &w.h
	for range times {
		w.Square(a, &p[atX])
		w.Add(e, &p[atX], &p[atY])
		w.Square(b, &p[atY])
		w.Square(c, &p[atZ])
		w.Square(e, e)
		w.Sub(g, a, b)
		w.Add(h, a, b)
		w.MulAddSmall(f, c, 2, g)
		w.Sub(e, h, e)
		w.Mul(&p[atY], g, h)
		w.Mul(&p[atX], e, f)
		w.Mul(&p[atZ], f, g)
	}
	w.Mul(&p[atT], e, h)
}

// addAffine follows the same section. Negating q exchanges its first two elements, and F with G.
func (w *portable[E]) addAffine(p *Point[E], q *Affine[E], negate uint64) {
	a, b, c, e, f, g, h := &w.a, &w.b, &w.c, &w.e, &w.f, &w.g, &w.h
	*e, *h = q[0], q[1]
	exchange(e, h, negate)
	w.Sub(a, &p[atY], &p[atX])
	w.Add(b, &p[atY], &p[atX])
	w.Mul(c, &p[atT], &q[2])
	w.Mul(a, a, e)
	w.Mul(b, b, h)
	w.Sub(f, &p[atZ], c)
	w.Add(g, &p[atZ], c)
	exchange(f, g, negate)
	w.Sub(e, b, a)
	w.Add(h, b, a)
	w.Mul(&p[atX], f, e)
	w.Mul(&p[atY], g, h)
	w.Mul(&p[atZ], f, g)
	w.Mul(&p[atT], e, h)
}

func pick[E Element](q *Affine[E], row []Affine[E], index uint8) {
	*q = Affine[E]{}
	for i := range row {
		mask := uint64((int64(uint8(i)^index) - 1) >> 63)
		for j := range q {
			for k := range len(q[j]) {
				q[j][k] |= row[i][j][k] & mask
			}
		}
	}
}
