//go:build !purego

package mlkem

import "sslspeed/algos/internal/isa"

var avx2 = ring{
	transform: transformAVX2, invert: invertAVX2, reduce: reduceAVX2, prepare: prepareAVX2, dot: dotAVX2,
	add: addAVX2, subtract: subtractAVX2, sift: siftAVX2, publicSpan: publicSpanAVX2,
	compress:   func(p *poly, bits int) { compressAVX2(p, 1<<bits, 1<<(bits+12)/q) },
	decompress: func(p *poly, bits int) { decompressAVX2(p, 1<<(15-bits)) },
	noise: func(p *poly, random []byte, eta int) {
		if eta == 2 {
			noiseOf2AVX2(p, &random[0])
		} else {
			noiseOf3AVX2(p, &random[0])
		}
	},
}

func ringFor(features isa.Set) *ring {
	if features.Has(isa.AVX2) {
		return &avx2
	}
	return &portable
}
