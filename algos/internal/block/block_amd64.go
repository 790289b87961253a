//go:build !purego

package block

import "sslspeed/algos/internal/isa"

// passesWith gives the best passes for a kernel that needs these features anyway.
func passesWith(features isa.Set) passes {
	if features.Has(isa.AVX2) {
		return passes{xorAVX2, countAVX2}
	}
	return portablePasses
}
