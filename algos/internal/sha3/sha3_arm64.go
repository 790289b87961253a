//go:build !purego

package sha3

import (
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// permutations lists the assembly for one state, best first. Apple's cores run the SHA-3 extension in
// every vector unit, and Arm's own in too few of them to beat the general registers.
func permutations() []kernel.Kernel[absorbFunc] {
	with := func(permute func(*[25]uint64, *[24]uint64)) absorbFunc {
		return func(lanes *[25]uint64, block []byte) {
			xorLanes(lanes[:], block)
			permute(lanes, &roundConstants)
		}
	}
	general := permuteARM
	if !cpu.ARM64.HasATOMICS { // ARMv8.0, whose Cortex-A57 and A72 can shift an operand in only one unit
		general = permuteEarlyARM
	}
	kernels := []kernel.Kernel[absorbFunc]{
		{Name: "armv8", Needs: isa.ARMv8, New: with(general)},
		{Name: "armv8-sha3", Needs: isa.SHA3, New: with(permuteSHA3)},
	}
	if runtime.GOOS == "darwin" {
		slices.Reverse(kernels)
	}
	return kernels
}

//go:noescape
func permuteARM(lanes *[25]uint64, constants *[24]uint64)

//go:noescape
func permuteEarlyARM(lanes *[25]uint64, constants *[24]uint64)

//go:noescape
func permuteSHA3(lanes *[25]uint64, constants *[24]uint64)
