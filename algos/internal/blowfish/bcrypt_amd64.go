//go:build !purego

package blowfish

import (
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func bcryptAssembly() []kernel.Kernel[kernel.HashPassword] {
	refill := func(k *subkeys) { refillBMI1(&k.s, &k.p) }
	return []kernel.Kernel[kernel.HashPassword]{{Name: "bmi1", Needs: isa.BMI1, New: refiller(refill).bcrypt}}
}
