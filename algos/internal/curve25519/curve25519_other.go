//go:build purego || !(amd64 || arm64)

package curve25519

import (
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kernel"
)

func assembly() []kernel.Kernel[func() edwards.Curve] { return nil }
