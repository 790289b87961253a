//go:build purego || !amd64

package scrypt

import "sslspeed/algos/internal/kernel"

func assembly() []kernel.Kernel[kernel.HashPassword] { return nil }
