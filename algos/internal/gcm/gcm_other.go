//go:build purego || !amd64

package gcm

import "sslspeed/algos/internal/kernel"

func assembly() []kernel.Kernel[newKeyed] { return nil }
