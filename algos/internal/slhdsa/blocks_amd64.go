//go:build !purego

package slhdsa

import "sslspeed/algos/internal/isa"

func compressorFor(features isa.Set) compressFunc {
	if features.Has(isa.SHA | isa.SSSE3) {
		return compressPairsSHANI
	}
	return nil
}
