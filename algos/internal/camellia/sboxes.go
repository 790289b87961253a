package camellia

import (
	"math/bits"
	"sync"

	"sslspeed/algos/internal/aesbox"
	"sslspeed/algos/internal/gf256"
)

// boxes is the round function: for each byte of its input from the least significant up, the S-box
// followed by the mixing layer P.
type boxes [2]quad

// quad is the boxes of one 32-bit word.
type quad [4][256]uint64

// mix XORs the four boxes' results into sum. A whole round would be too long to inline.
func (q *quad) mix(sum uint64, x uint32) uint64 {
	return (sum ^ q[0][byte(x)] ^ q[3][x>>24]) ^ (q[1][byte(x>>8)] ^ q[2][byte(x>>16)])
}

func (t *boxes) f(x uint64) uint64 { return t[1].mix(t[0].mix(0, uint32(x)), uint32(x>>32)) }

// boxRotations makes each byte's S-box of s1, by rotating its input or its output.
var boxRotations = [8]struct{ in, out int }{{0, 0}, {1, 0}, {0, 7}, {0, 1}, {1, 0}, {0, 7}, {0, 1}, {0, 0}}

var sharedBoxes = sync.OnceValue(func() *boxes {
	s1 := firstBox().Whole
	var t boxes
	for at, rotate := range boxRotations {
		for x := range 256 {
			y := bits.RotateLeft8(s1(bits.RotateLeft8(byte(x), rotate.in)), rotate.out)
			t[at/4][at%4][x] = diffuse(uint64(y) << (8 * at))
		}
	}
	return &t
})

// diffuse is the mixing layer P, factored into four steps on words as the designers do for 32-bit processors.
func diffuse(x uint64) uint64 {
	l, r := uint32(x>>32), uint32(x)
	l ^= bits.RotateLeft32(r, 8)
	r ^= bits.RotateLeft32(l, 16)
	l ^= bits.RotateLeft32(r, -8)
	r ^= bits.RotateLeft32(l, -8)
	return uint64(r)<<32 | uint64(l)
}

// firstBox derives s1: inversion in GF(2^8), over a basis of the subfield's α and of β, between two affine maps.
func firstBox() aesbox.Box {
	const field, beta = gf256.Field(0x169), 2
	f := gf256.Matrix{0x32, 0x48, 0x81, 0x24, 0x09, 0x30, 0x84, 0x42}
	h := gf256.Matrix{0x14, 0x28, 0xc1, 0x82, 0x20, 0x09, 0xd0, 0x06}
	var basis gf256.Matrix
	for i := range byte(4) {
		basis[i] = field.Power(field.Power(beta, 238), i)
		basis[i+4] = field.Multiply(basis[i], beta)
	}
	before := gf256.Plus(0xc5).Then(f.Apply, basis.Apply)
	coordinates := gf256.Map(basis.Apply).Inverse()
	return aesbox.Box{Whole: before.Then(field.Invert, coordinates, h.Apply, gf256.Plus(0x6e)).Tabulated(), Before: before, Field: field}
}
