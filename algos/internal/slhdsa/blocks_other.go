//go:build purego || !amd64

package slhdsa

import "sslspeed/algos/internal/isa"

func compressorFor(int, isa.Set) compressor { return compressor{} }
