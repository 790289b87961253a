//go:build !purego

package curve25519

import (
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kernel"
)

var limbsCode = edwards.Limbs[element]{
	Mul: mulARM, SquareTwo: squareTwoARM, Ladder: ladderARM, Double: doubleARM, Add: addARM, AddAffine: addAffineARM, Width: 5,
}

func assembly() []kernel.Kernel[func() edwards.Curve] {
	return []kernel.Kernel[func() edwards.Curve]{{Name: "armv8", New: func() edwards.Curve { return withLimbs(limbsCode, 0) }}}
}

//go:noescape
func mulARM(z, x, y *element)

//go:noescape
func squareTwoARM(p *[4]element, times int)

//go:noescape
func ladderARM(p *[4]element, inputs *[2]element, bits int)

//go:noescape
func doubleARM(p *[4]element, times int)

//go:noescape
func addARM(p, q *[4]element, negate uint64)

//go:noescape
func addAffineARM(p *[4]element, q *[3]element, negate uint64)
