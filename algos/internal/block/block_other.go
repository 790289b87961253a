//go:build purego || !amd64

package block

import "sslspeed/algos/internal/isa"

func passesWith(isa.Set) passes { return portablePasses }
