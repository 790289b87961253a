// Package seed is the SEED block cipher (RFC 4269).
package seed

import (
	"math/bits"
	"slices"
	"sync"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/gf256"
	"sslspeed/algos/internal/kernel"
)

const rounds = 16

// Cipher is SEED, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 16, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// boxes is the function G, as what each byte of its input adds to its output.
type boxes [4][256]uint32

const field gf256.Field = 0x163

// sBoxes are affine maps of powers, which are in turn linear maps of the inverse.
var sBoxes = [2]gf256.Map{
	func(x byte) byte {
		return gf256.Matrix{0x2c, 0xd0, 0x69, 0xc2, 0x41, 0x44, 0x58, 0xe2}.Apply(field.Power(x, 247)) ^ 169
	},
	func(x byte) byte {
		return gf256.Matrix{0xd0, 0x2a, 0xe1, 0x2c, 0x21, 0x30, 0xa2, 0x6c}.Apply(field.Power(x, 251)) ^ 56
	},
}

var sharedBoxes = sync.OnceValue(func() *boxes {
	var t boxes
	for x := range 256 {
		for i := range t {
			t[i][x] = uint32(sBoxes[i%2](byte(x))) * 0x01010101 & bits.RotateLeft32(0x3fcff3fc, -8*i)
		}
	}
	return &t
})

func (t *boxes) g(x uint32) uint32 {
	return (t[0][byte(x)] ^ t[3][x>>24]) ^ (t[1][byte(x>>8)] ^ t[2][byte(x>>16)])
}

// schedule gives each round's two keys, the first in the upper half.
func schedule(key []byte, direction kernel.Direction) []uint64 {
	keys := make([]uint64, rounds)
	t, k := sharedBoxes(), block.Load(key)
	for round := range keys {
		constant := bits.RotateLeft32(0x9e3779b9, round)
		first := t.g(uint32(k.Left>>32) + uint32(k.Right>>32) - constant)
		keys[round] = uint64(first)<<32 | uint64(t.g(uint32(k.Left)-uint32(k.Right)+constant))
		if round%2 == 0 {
			k.Left = bits.RotateLeft64(k.Left, -8)
		} else {
			k.Right = bits.RotateLeft64(k.Right, 8)
		}
	}
	if direction == kernel.Decrypting {
		slices.Reverse(keys)
	}
	return keys
}
