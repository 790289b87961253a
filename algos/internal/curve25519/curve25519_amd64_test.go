//go:build !purego

package curve25519

import (
	"testing"

	"sslspeed/algos/internal/edwards/edwardstest"
	"sslspeed/algos/internal/isa"
)

func TestLanes(t *testing.T) {
	if !isa.Host().Has(isa.AVX2) {
		t.Skip("needs AVX2")
	}
	edwardstest.Lanes(t, spec(), lanesCode)
}

func TestLimbs(t *testing.T) {
	if !isa.Host().Has(needs) {
		t.Skip("needs MULX and ADX")
	}
	edwardstest.Limbs(t, spec(), tightLimit, limbsCode)
}
