//go:build purego || !amd64

package ccm

import "sslspeed/algos/internal/kernel"

func fusedKernels() []kernel.Kernel[kernel.NewAEAD] { return nil }
