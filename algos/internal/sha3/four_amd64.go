//go:build !purego

package sha3

import (
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// permutationsOfFour lists the assembly for four states, best first.
func permutationsOfFour() []kernel.Kernel[*fourWay] {
	return []kernel.Kernel[*fourWay]{{Name: "avx2", Needs: isa.AVX2 | isa.BMI1 | isa.BMI2, New: &fourWay{
		permute: permuteFourAVX2,
		gather:  gatherFourAVX2,
		spread:  spreadFourAVX2,
		clear:   clearFourAVX2,
		xor:     xorFourAVX2,
		start:   startFourAVX2,
	}}}
}
