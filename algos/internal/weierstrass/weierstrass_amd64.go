//go:build !purego

package weierstrass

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

func (c *Curve) double(p *jacobian, times int) {
	if c.assembly {
		doubleADX(c.topLimb(), p, times)
	} else {
		c.doubleGeneric(p, times)
	}
}

func (c *Curve) addAffine(p *jacobian, q affine, negate uint64) {
	if c.assembly {
		addAffineADX(c.topLimb(), p, q, negate)
	} else {
		c.addAffineGeneric(p, q, negate)
	}
}

func (c *Curve) addCoZ(pair *[2]jacobian) {
	if c.assembly {
		addCoZADX(c.topLimb(), pair)
	} else {
		c.addCoZGeneric(pair)
	}
}
