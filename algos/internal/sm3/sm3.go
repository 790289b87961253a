// Package sm3 is the SM3 digest (GB/T 32905-2016).
package sm3

import (
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/merkle"
)

const blockSize = 64

// Kernels lists the kernels of SM3, best first.
func Kernels() []kernel.Kernel[kernel.NewHash] {
	spec := merkle.Spec{
		BlockSize: blockSize, Size: 32, BigEndian: true,
		IV: "7380166f4914b2b9172442d7da8a0600a96f30bc163138aae38dee4db0fb0e4e",
	}
	return append(assembly(spec), spec.Portable(blocks))
}
