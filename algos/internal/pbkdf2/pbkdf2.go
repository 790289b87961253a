// Package pbkdf2 is the password hash PBKDF2 (RFC 8018, section 5.2) over any HMAC's kernels.
package pbkdf2

import (
	"context"
	"crypto/subtle"
	"math"
	"slices"

	"sslspeed/algos/internal/kernel"
)

// checkEvery is how many iterations pass between looks at the context.
const checkEvery = 1024

// Scheme describes PBKDF2 over an HMAC whose tags have size bytes. So has the output, since each
// further tag's worth would take all the iterations again.
func Scheme(macs func() []kernel.Kernel[kernel.NewMAC], size int) kernel.PasswordScheme {
	return kernel.PasswordScheme{
		Parameters: []kernel.Parameter{{Name: "iterations", Least: 1, Most: math.MaxInt32, Usual: 10000, Trial: 100}},
		Size:       size,
		Kernels:    func() []kernel.Kernel[kernel.HashPassword] { return kernel.Map(macs(), over) },
		Steps:      func(c kernel.Cost) float64 { return float64(c["iterations"]) },
	}
}

func over(newMAC kernel.NewMAC) kernel.HashPassword {
	return func(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
		mac, link := newMAC(password), make([]byte, len(out))
		mac.Finish(link, slices.Concat(salt, []byte{0, 0, 0, 1}))
		copy(out, link)
		for i := range cost["iterations"] - 1 {
			if i%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			mac.Finish(link, link)
			subtle.XORBytes(out, out, link)
		}
		return nil
	}
}
