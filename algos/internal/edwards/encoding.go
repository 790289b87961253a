package edwards

import "math/bits"

// encode follows RFC 8032, sections 5.1.2 and 5.2.2.
func (c *Implementation[E]) encode(encoded []byte, p *Point[E]) {
	inverse := c.divide(small[E](1), p[atZ])
	x, y := c.canonical(c.mul(p[atX], inverse)), c.canonical(c.mul(p[atY], inverse))
	c.write(encoded, y, x[0]&1)
}

func (c *Implementation[E]) write(encoded []byte, y E, sign uint64) {
	encoded[len(encoded)-1] = 0
	writeWords(encoded, words(&y))
	encoded[len(encoded)-1] |= byte(sign << 7)
}

// decodeTwo reads two public points into c.points, on the curve where sums are made, and reports whether
// both are valid (sections 5.1.3 and 5.2.3). Their square roots are nearly all the work, and go side by side.
func (c *Implementation[E]) decodeTwo(encoded [2][]byte) bool {
	var ys, us, vs [2]E
	one, powers := small[E](1), &c.points[0]
	for i := range encoded {
		ys[i] = c.canonical(c.readElement(encoded[i]))
		yy := c.mul(ys[i], ys[i])
		us[i], vs[i] = c.sub(yy, one), c.sub(c.mul(c.d, yy), c.a)
		powers[i] = c.mul(us[i], vs[i])
	}
	c.rootTwo(powers)
	for i, power := range [2]E{powers[0], powers[1]} {
		// The square of u times this power of uv is u/v times a fourth root of 1.
		x := c.mul(us[i], power)
		if !c.equal(c.mul(c.mul(x, x), vs[i]), us[i]) {
			x = c.mul(x, c.rootOfMinusOne)
			if !c.equal(c.mul(c.mul(x, x), vs[i]), us[i]) {
				return false
			}
		}
		if c.canonical(x)[0]&1 != uint64(encoded[i][len(encoded[i])-1]>>7) {
			x = c.sub(small[E](0), x)
		}
		// Only an encoding that comes back the same is allowed.
		again := c.hashOutput[:len(encoded[i])]
		c.write(again, ys[i], c.canonical(x)[0]&1)
		if string(again) != string(encoded[i]) {
			return false
		}
		c.points[i] = Point[E]{x, ys[i], one, c.mul(x, ys[i])}
		if c.isogenous() {
			c.isogeny(&c.points[i], toTwisted)
		}
	}
	return true
}

type direction bool

const toTwisted, fromTwisted direction = true, false

// isogeny maps (x, y) to (2xy/g, h/(2 - h)), where g and h are y² - x² and y² + x² on the way to the
// twisted curve, and the reverse on the way back. There and back multiplies a point by 4.
func (c *Implementation[E]) isogeny(p *Point[E], way direction) {
	xx, yy, zz, xy := c.mul(p[atX], p[atX]), c.mul(p[atY], p[atY]), c.mul(p[atZ], p[atZ]), c.mul(p[atX], p[atY])
	g, h := c.sub(yy, xx), c.add(yy, xx)
	if way == fromTwisted {
		g, h = h, g
	}
	e, f := c.add(xy, xy), c.sub(c.add(zz, zz), h)
	*p = Point[E]{c.mul(e, f), c.mul(g, h), c.mul(f, g), c.mul(e, h)}
}

// rootPower raises numbers to (p-5)/8 or (p-3)/4, whichever is whole. In binary, either is a run of
// ones, a zero, and a shorter run that turns up on the way to the first.
type rootPower[V any] struct {
	mul           func(z, x, y *V)
	square        func(z *V, times int)
	first, second int // the lengths of the runs
	room          *[3]V
}

func newRootPower[E Element, V any](spec Spec[E], mul func(z, x, y *V), square func(z *V, times int)) rootPower[V] {
	shift, second := 2+int(spec.Prime.Bit(1)^1), 0
	for spec.Prime.Bit(shift+second) == 1 {
		second++
	}
	return rootPower[V]{mul, square, spec.Prime.BitLen() - shift - second - 1, second, new([3]V)}
}

func (r rootPower[V]) raise(z *V) {
	base, before, secondRun := &r.room[0], &r.room[1], &r.room[2]
	*base = *z
	ones := 1
	lengthen := func(by int, run *V) {
		if ones == r.second {
			*secondRun = *z
		}
		r.square(z, by)
		r.mul(z, z, run)
		ones += by
	}
	for i := bits.Len(uint(r.first)) - 2; i >= 0; i-- {
		*before = *z
		lengthen(ones, before)
		if r.first>>i&1 == 1 {
			lengthen(1, base)
		}
	}
	lengthen(r.second+1, secondRun)
}
