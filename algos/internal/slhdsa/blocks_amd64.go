//go:build !purego

package slhdsa

import "sslspeed/algos/internal/isa"

// compressorFor picks the code for SHA-256 or SHA-512, by the digest's size.
func compressorFor(size int, features isa.Set) compressor {
	switch {
	case size == sha256Size && features.Has(isa.SHA|isa.SSSE3):
		return compressor{compress256SHANI, 1}
	case size == sha256Size && features.Has(isa.AVX2):
		return compressor{compress256AVX2, 2}
	case features.Has(isa.AVX2):
		return compressor{compress512AVX2, 3}
	default:
		return compressor{}
	}
}
