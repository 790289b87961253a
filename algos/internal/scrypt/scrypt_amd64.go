//go:build !purego

package scrypt

import "sslspeed/algos/internal/kernel"

func assembly() []kernel.Kernel[kernel.HashPassword] {
	return []kernel.Kernel[kernel.HashPassword]{{Name: "sse2", New: mixer(mixSSE2).hash}}
}
