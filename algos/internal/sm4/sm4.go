// Package sm4 is the SM4 block cipher (GB/T 32907-2016).
package sm4

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"sslspeed/algos/internal/aesbox"
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/gf256"
	"sslspeed/algos/internal/kernel"
)

const rounds = 32

// Cipher is SM4, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 16, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// sBox derives the standard's table, which Liu and others found to be an inversion with the same affine map
// on both sides ("Analysis of the SMS4 Block Cipher", 2007).
var sBox = sync.OnceValue(func() aesbox.Box {
	const field gf256.Field = 0x1f5
	affine := gf256.Circulant(0xcb).Then(gf256.Plus(0xd3))
	return aesbox.Box{Whole: affine.Then(field.Invert, affine).Tabulated(), Before: affine, Field: field}
})

// diffuse is the linear map L.
func diffuse(x uint32) uint32 {
	return x ^ bits.RotateLeft32(x, 2) ^ bits.RotateLeft32(x, 10) ^ bits.RotateLeft32(x, 18) ^ bits.RotateLeft32(x, 24)
}

// boxes is the function T, as what each byte of its input adds to its output.
type boxes [4][256]uint32

var sharedBoxes = sync.OnceValue(func() *boxes {
	var t boxes
	for x := range 256 {
		for i := range t {
			t[i][x] = diffuse(uint32(sBox().Whole(byte(x))) << (8 * i))
		}
	}
	return &t
})

// mix adds T of x to sum.
func (t *boxes) mix(sum, x uint32) uint32 {
	return (sum ^ t[0][byte(x)] ^ t[3][x>>24]) ^ (t[1][byte(x>>8)] ^ t[2][byte(x>>16)])
}

func words(text []byte) (x [4]uint32) {
	for i := range x {
		x[i] = binary.BigEndian.Uint32(text[4*i:])
	}
	return x
}

// schedule is the key expansion of section 7.3. Decryption takes the same keys backwards.
func schedule(key []byte, direction kernel.Direction) (keys [rounds]uint32) {
	k, s := words(key), sBox().Whole
	for i, parameter := range [4]uint32{0xa3b1bac6, 0x56aa3350, 0x677d9197, 0xb27022dc} {
		k[i] ^= parameter
	}
	for round := range keys {
		sum, x := k[1]^k[2]^k[3], uint32(0)
		for i := range 4 {
			constant := byte(7 * (4*round + i))
			x = x<<8 | uint32(s(byte(sum>>(24-8*i))^constant))
		}
		keys[round] = k[0] ^ x ^ bits.RotateLeft32(x, 13) ^ bits.RotateLeft32(x, 23)
		k = [4]uint32{k[1], k[2], k[3], keys[round]}
	}
	if direction == kernel.Decrypting {
		slices.Reverse(keys[:])
	}
	return keys
}
