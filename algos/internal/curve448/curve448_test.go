package curve448

import (
	"math/big"
	"testing"

	"sslspeed/algos/internal/edwards/edwardstest"
)

func TestField(t *testing.T) { edwardstest.Field(t, spec(), new(big.Int).Lsh(big.NewInt(1), 448)) }
