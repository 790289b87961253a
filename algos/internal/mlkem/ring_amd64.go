//go:build !purego

package mlkem

import "sslspeed/algos/internal/isa"

var avx2 = ring{
	transform: transformAVX2, invert: invertAVX2, reduce: reduceAVX2, prepare: prepareAVX2, dot: dotAVX2,
	add: addAVX2, subtract: subtractAVX2,
	compress:   func(p *poly, bits int) { compressAVX2(p, 1<<bits, 1<<(bits+12)/q) },
	decompress: func(p *poly, bits int) { decompressAVX2(p, 1<<(15-bits)) },
	binomial:   func(p *poly, eta int) { binomialAVX2(p, uint32(eta)) },
}

func ringFor(features isa.Set) *ring {
	if features.Has(isa.AVX2) {
		return &avx2
	}
	return &portable
}
