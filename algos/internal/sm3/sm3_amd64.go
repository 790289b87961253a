//go:build !purego

package sm3

import (
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/merkle"
)

func assembly(spec merkle.Spec) []kernel.Kernel[kernel.NewHash] {
	return []kernel.Kernel[kernel.NewHash]{spec.Assembly("avx", isa.AVX|isa.BMI1|isa.BMI2, compressAVX)}
}
