//go:build !purego

package weierstrass

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

func eachLadder(t *testing.T, test func(*testing.T, *Curve, *reference)) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		if !c.assembly {
			t.Skip("no assembly")
		}
		test(t, c, ref)
	})
}

func TestLadderMatchesTheWindows(t *testing.T) {
	eachLadder(t, func(t *testing.T, c *Curve, ref *reference) {
		encoded := ref.encode(ref.powers[0])
		for _, scalar := range kerneltest.Residues(ref.n, 40)[1:] {
			got, _ := c.parsePoint(encoded)
			want, k := got, fromBig(scalar)
			c.ladder(&got, &k)
			c.multiplyByWindows(&want, &k)
			encoded = c.encode(want)
			if !bytes.Equal(c.encode(got), encoded) {
				t.Fatalf("with %x, got %x, want %x", scalar, c.encode(got), encoded)
			}
		}
	})
}

// A step is a polynomial, so it can be checked off the curve too, on limbs as large as it will ever be given.
func TestStepAtExtremeLimbs(t *testing.T) {
	eachLadder(t, func(t *testing.T, c *Curve, _ *reference) {
		f, random := &c.laneFormat, rand.New(rand.NewPCG(1, 2))
		guarded := kerneltest.AtGuards(t, [2]lanes{})
		mul, plus, minus := c.product, c.sum, c.difference
		for i := range 200 {
			operands, exchange := &guarded[i%2][0], int8(-(i / 2 % 2))
			for limb := range f.limbs - 1 {
				extreme := func(lane int) int32 {
					if i < 64 {
						return (int32(i>>lane&1)*2 - 1) << f.width // whole columns of one sign
					}
					return (random.Int32N(3) - 1) << f.width
				}
				g, yR := extreme(4), extreme(5)
				for lane, pair := range [4][2]int32{{extreme(1), g}, {extreme(2), g}, {extreme(3), yR}, {yR, yR}} {
					operands[0][limb/2][lane][limb%2], operands[1][limb/2][lane][limb%2] = pair[0], pair[1]
				}
			}
			for lane := range 4 {
				top := f.limbs - 1
				operands[0][top/2][lane][top%2], operands[1][top/2][lane][top%2] = 0, 0
			}

			g, yR := c.lane(&operands[1], 0), c.lane(&operands[0], 3)
			a, b := mul(c.lane(&operands[0], 0), g), mul(c.lane(&operands[0], 1), g)
			l, h := mul(c.lane(&operands[0], 2), yR), mul(yR, yR)
			j := minus(b, l)
			m, xQ, xR := minus(plus(j, b), h), mul(l, h), plus(mul(a, h), mul(b, j))
			yQ := mul(minus(minus(xR, xQ), mul(j, j)), h)
			want := [4]element{xQ, xR, yQ, plus(yQ, mul(m, minus(xR, xQ)))}

			stepsAVX2(c.topLimb(), operands, []int8{exchange})
			for lane := range want {
				if got := c.lane(&operands[0], lane^int(-exchange)); got != want[lane] {
					t.Fatalf("case %d gave %x in lane %d, want %x", i, got, lane, want[lane])
				}
			}
		}
	})
}
