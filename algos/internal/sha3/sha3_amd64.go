//go:build !purego

package sha3

import (
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// permutations lists the assembly for one state, best first.
func permutations() []kernel.Kernel[absorbFunc] {
	absorb := func(lanes *[25]uint64, block []byte) { absorbBMI(lanes, block, &roundConstants) }
	return []kernel.Kernel[absorbFunc]{{Name: "bmi2", Needs: isa.BMI1 | isa.BMI2, New: absorb}}
}
