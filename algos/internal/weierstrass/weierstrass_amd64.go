//go:build !purego

package weierstrass

import "sslspeed/algos/internal/comb"

// HasAssembly reports whether this build has assembly.
const HasAssembly = true

// topLimb tells the assembly which prime to use.
func (c *Curve) topLimb() uint64 { return c.field.prime[c.field.limbs-1] }

func (c *Curve) mul(z, x, y *element) {
	if c.assembly {
		mulADX(c.topLimb(), z, x, y)
	} else {
		c.field.mul(z, x, y)
	}
}

// addAffine adds q or its opposite, and then replaces q with an entry of the next row, if there is one.
func (c *Curve) addAffine(p *jacobian, q affine, negate uint64, next row, index uint8) {
	if c.assembly {
		addAffineADX(c.topLimb(), p, q, negate, next, uint64(index))
	} else {
		c.addAffineGeneric(p, q, negate, next, index)
	}
}

// multiply sets p, whose z is one, to k·p, in constant time.
func (c *Curve) multiply(p *jacobian, k *element) {
	if c.assembly {
		c.ladder(p, k)
	} else {
		c.multiplyByWindows(p, k)
	}
}

// combine returns u times the generator plus v times a key, whose z is one. v is not zero. The vector
// ladder is faster than interleaving even though it shares nothing with the generator's part.
func (c *Curve) combine(u, v *element, key *jacobian) jacobian {
	if !c.assembly {
		return c.interleave(u, v, key)
	}
	p, rows := *key, c.combRows()
	c.ladder(&p, v)
	var room [maxDigits]comb.Digit
	for i, digit := range c.recode(&room, c.combWidth, u) {
		c.addPublic(&p, rows[i], (2*int(digit.Index)+1)*(1-2*int(digit.Negate)))
	}
	return p
}
