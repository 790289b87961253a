package weierstrass

import (
	"math/big"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kerneltest"
)

func TestFieldArithmetic(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, _ *reference) {
		for f, mul := range map[*field]func(z, x, y *element){&c.field: c.mul, &c.order: c.order.mul} {
			prime := toBig(f.prime)
			overRadix, numbers := new(big.Int).ModInverse(toBig(f.one), prime), kerneltest.Residues(prime, 30)
			for _, a := range numbers {
				for _, b := range numbers {
					check := func(name string, op func(z, x, y *element), want *big.Int) {
						x, y := fromBig(a), fromBig(b)
						if op(&x, &x, &y); x != fromBig(want.Mod(want, prime)) {
							t.Fatalf("%s(%x, %x) = %x, want %x", name, a, b, toBig(x), want)
						}
					}
					product := new(big.Int).Mul(a, b)
					check("mul", mul, product.Mul(product, overRadix))
					check("add", f.add, new(big.Int).Add(a, b))
					check("sub", f.sub, new(big.Int).Sub(a, b))
					check("halve, then double", func(z, x, _ *element) { f.halve(z, x); f.add(z, z, z) }, new(big.Int).Set(a))
				}
			}
		}
	})
}

// The formulas are polynomials, so the twins must agree off the curve too, where limbs can be chosen.
func TestFormulasMatchTheirTwins(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		if !c.assembly {
			t.Skip("no assembly")
		}
		numbers := kerneltest.Residues(ref.p, 2000)
		pairs, others := kerneltest.AtGuards(t, [2]jacobian{}), kerneltest.AtGuards(t, make(affine, 2*c.field.limbs)...)
		for i := range numbers {
			pick := func(stride int) element { return fromBig(numbers[(i*stride+i/7)%len(numbers)]) }
			start := [2]jacobian{{pick(1), pick(2), pick(3)}, {pick(4), pick(5), pick(6)}}
			pair, q, negate := &pairs[i%2][0], others[i%2], uint64(i/2%2)
			if isZero(&start[1].y) {
				negate = 0 // no point has a y of zero
			}
			c.pack(q, &start[1])

			// Each formula starts from the chosen limbs, and then from its own loose results.
			check := func(formula string, assembly, portable func(*[2]jacobian)) {
				want := start
				*pair = start
				for range 2 {
					assembly(pair)
					portable(&want)
					if got := [2]jacobian{c.reduced(pair[0]), c.reduced(pair[1])}; got != want {
						t.Fatalf("%s of %x gave %x, want %x", formula, start, got, want)
					}
				}
			}
			check("double",
				func(p *[2]jacobian) { c.double(&p[i%2], 1+i%3) },
				func(p *[2]jacobian) { c.doubleGeneric(&p[i%2], 1+i%3) })
			check("addAffine",
				func(p *[2]jacobian) { c.addAffine(&p[0], q, negate) },
				func(p *[2]jacobian) { c.addAffineGeneric(&p[0], q, negate) })
			if !c.field.isReduced(&pair[0].z) {
				t.Fatalf("addAffine of %x left z at %x", start, pair[0].z)
			}
			check("addCoZ", c.addCoZ, c.addCoZGeneric)
		}
	})
}

// reduced tightens P-521's coordinates. The other curves' must already be reduced.
func (c *Curve) reduced(p jacobian) jacobian {
	if c.bits != 521 {
		return p
	}
	return jacobian{c.product(p.x, c.field.one), c.product(p.y, c.field.one), c.product(p.z, c.field.one)}
}

func BenchmarkFormulas(b *testing.B) {
	for _, name := range []Name{P224, P256, P384, P521, SM2, BrainpoolP256t1, BrainpoolP384t1, BrainpoolP512t1} {
		c := New(name, isa.Host())
		p, q := c.generator, make(affine, c.affineWords())
		c.pack(q, &p)
		b.Run(string(name)+"/double5", func(b *testing.B) { kerneltest.Bench(b, 0, func() { c.double(&p, 5) }) })
		b.Run(string(name)+"/add", func(b *testing.B) { kerneltest.Bench(b, 0, func() { c.addAffine(&p, q, 1) }) })
	}
}
