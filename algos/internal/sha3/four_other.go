//go:build purego || !amd64

package sha3

import "sslspeed/algos/internal/kernel"

func permutationsOfFour() []kernel.Kernel[*fourWay] { return nil }
