//go:build purego || !amd64

package slhdsa

import "sslspeed/algos/internal/isa"

func compressorFor(isa.Set) compressFunc { return nil }
