//go:build purego || !amd64

package weierstrass

// HasAssembly reports whether this build has assembly.
const HasAssembly = false

func (c *Curve) mul(z, x, y *element) { c.field.mul(z, x, y) }

func (c *Curve) double(p *jacobian, times int) { c.doubleGeneric(p, times) }

func (c *Curve) addAffine(p *jacobian, q affine, negate uint64) { c.addAffineGeneric(p, q, negate) }

func (c *Curve) addCoZ(pair *[2]jacobian) { c.addCoZGeneric(pair) }
