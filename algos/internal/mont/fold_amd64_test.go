//go:build !purego

package mont

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"sslspeed/algos/internal/isa"
)

func TestAnotherPartysModulusGetsNoMatrix(t *testing.T) {
	if !isa.Host().Has(isa.AVX2) {
		t.Skip("needs AVX2")
	}
	engine, value := withAVX2(portable()), numbers{rand.New(rand.NewPCG(1, 2))}.moduli(2048)[3]
	_, ours := NewModulus(engine, value).powers().ring.(*foldingRing)
	_, theirs := NewModulus(engine.ForOtherParty(), value).powers().ring.(*foldingRing)
	if !ours || theirs {
		t.Errorf("a matrix for our own modulus: %v; for another's: %v", ours, theirs)
	}
}

// Reduced numbers never have every digit at its largest, but the results of folding may.
func TestFoldingTakesTheLargestDigits(t *testing.T) {
	if !isa.Host().Has(isa.AVX2) {
		t.Skip("needs AVX2")
	}
	r, placeMatrix, placeScratch := numbers{rand.New(rand.NewPCG(9, 10))}, guarded(t), guarded(t)
	for _, code := range foldCodes {
		for i, value := range r.moduli(code.longestModulus()) {
			c := trial{t, r, NewModulus(withAVX2(portable()), value), value}
			f := newFolding([]*Modulus{c.m, c.m}[:vectorLanes/code.lanes]...)
			f.matrix, f.scratch = placeMatrix(f.matrix, i%2 == 0), placeScratch(f.scratch, i%2 == 0)
			limit := new(big.Int).Lsh(bigOne, uint(f.digits()*digitBits))
			for range 12 {
				x, z, plain, a := make(Nat, f.limbs()), make(Nat, f.limbs()), c.m.Nat(), r.below(limit)
				for side := range f.shorteners {
					f.enterSide(side, x, make(Nat, limbsFor(limit.BitLen())).setInt(a))
				}
				f.mul(z, x, x)
				f.square(x, x, 2)
				for side := range f.shorteners {
					f.leaveSide(side, plain, z)
					c.expect("product", plain, new(big.Int).Mul(a, a))
					f.leaveSide(side, plain, x)
					c.expect("fourth power", plain, new(big.Int).Exp(a, big.NewInt(4), nil))
				}
			}
		}
	}
}
