//go:build purego || !amd64

package ocb

import "sslspeed/algos/internal/kernel"

func fusedKernels() []kernel.Kernel[kernel.NewAEAD] { return nil }
