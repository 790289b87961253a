//go:build purego || !amd64

package blowfish

import "sslspeed/algos/internal/kernel"

func bcryptAssembly() []kernel.Kernel[kernel.HashPassword] { return nil }
