//go:build !purego

package mldsa

import "sslspeed/algos/internal/isa"

// secretValues has what each half-byte gives, by η.
var secretValues = [...][16]int8{
	2: {2, 1, 0, -1, -2, 2, 1, 0, -1, -2, 2, 1, 0, -1, -2},
	4: {4, 3, 2, 1, 0, -1, -2, -3, -4},
}

func ringFor(features isa.Set) *ring {
	if !features.Has(isa.AVX2) {
		return &portable
	}
	return &ring{
		transform: transformAVX2, dot: dotAVX2, invert: invertAVX2, add: addAVX2, subtract: subtractAVX2,
		within: withinAVX2, split: splitAVX2, differences: differencesAVX2, sift: siftAVX2,
		siftSecret: func(p *poly, have int, src []byte, eta int32) int {
			return siftSecretAVX2(p, have, src, secretLimit(eta), &secretValues[eta])
		},
	}
}
