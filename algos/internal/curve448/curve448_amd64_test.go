//go:build !purego

package curve448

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
