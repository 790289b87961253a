//go:build !purego

package mldsa

import "sslspeed/algos/internal/isa"

func ringFor(features isa.Set) *ring {
	if !features.Has(isa.AVX2) {
		return &portable
	}
	return &ring{
		transform: transformAVX2, dot: dotAVX2, invert: invertAVX2, add: addAVX2, subtract: subtractAVX2,
		within: withinAVX2, split: splitAVX2, differences: differencesAVX2, foldSecret: foldSecretAVX2,
	}
}
