package curve25519

import (
	"math/big"
	"testing"

	"sslspeed/algos/internal/edwards/edwardstest"
)

var tightLimit = new(big.Int).SetBit(big.NewInt(1<<32), 255, 1)

func TestField(t *testing.T) { edwardstest.Field(t, spec(), tightLimit) }
