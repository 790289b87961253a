package des

import (
	"math/bits"
	"sync"
)

// Rounds is the number of rounds in one pass of DES.
const Rounds = 16

// A half block is kept expanded, as the six bits that each S-box reads, and the tables give their
// results expanded too. That leaves a round nothing to do but look up and XOR.

// byteOf is the byte of an expanded half that S-box 0 to 7 reads. Neighbours share bits, so alternate
// boxes go in alternate words, each a rotation of the half.
func byteOf(box int) int { return 7 - box/2 - box%2*4 }

// expand is the expansion E.
func expand(half uint32) uint64 {
	return (uint64(bits.RotateLeft32(half, -3))<<32 | uint64(bits.RotateLeft32(half, 1))) & 0x3f3f3f3f3f3f3f3f
}

// contract undoes expand.
func contract(expanded uint64) uint32 {
	return bits.RotateLeft32(uint32(expanded>>32), 3) | bits.RotateLeft32(uint32(expanded), -1)
}

// Boxes holds, for each byte of an expanded half, its S-box followed by P and E.
type Boxes [2]Quad

// Quad is the boxes of one 32-bit word of an expanded half.
type Quad [4][64]uint64

// Mix XORs the four boxes' results into sum. A whole round would be too long to inline.
func (q *Quad) Mix(sum uint64, x uint32) uint64 {
	return (sum ^ q[0][x&63] ^ q[3][x>>24&63]) ^ (q[1][x>>8&63] ^ q[2][x>>16&63])
}

// Substitute gives what S-box 0 to 7 adds to a half, after P.
func Substitute(box, x int) uint32 {
	row, column := x>>4&2|x&1, x>>1&15
	output := uint64(sBoxes[box][16*row+column]) << (28 - 4*box)
	return uint32(choose(output, 32, permutation[:]))
}

// SharedBoxes returns the one copy of the round tables.
var SharedBoxes = sync.OnceValue(func() *Boxes {
	var boxes Boxes
	for box := range sBoxes {
		at := byteOf(box)
		for x := range 64 {
			boxes[at/4][at%4][x] = expand(Substitute(box, x))
		}
	}
	return &boxes
})

// Permute is the initial permutation of a big-endian block: a transposition of its 8×8 bits.
func Permute(block uint64) uint64 {
	x := bits.ReverseBytes64(block)
	x = exchange(x, 0x00aa00aa00aa00aa, 7)
	x = exchange(x, 0x0000cccc0000cccc, 14)
	x = exchange(x, 0x00000000f0f0f0f0, 28)
	x = exchange(x, 0x0000ff000000ff00, 8)
	x = exchange(x, 0x00000000ffff0000, 16)
	return bits.RotateLeft64(x, 32)
}

// Unpermute is the final permutation.
func Unpermute(x uint64) uint64 {
	x = exchange(bits.RotateLeft64(x, 32), 0x00000000ffff0000, 16)
	x = exchange(x, 0x0000ff000000ff00, 8)
	x = exchange(x, 0x00000000f0f0f0f0, 28)
	x = exchange(x, 0x0000cccc0000cccc, 14)
	return bits.ReverseBytes64(exchange(x, 0x00aa00aa00aa00aa, 7))
}

// exchange swaps the bits under mask with those that lie distance above them.
func exchange(x, mask uint64, distance uint) uint64 {
	difference := (x>>distance ^ x) & mask
	return x ^ difference ^ difference<<distance
}

// Split gives the expanded halves of a permuted block.
func Split(permuted uint64) (left, right uint64) {
	return expand(uint32(permuted >> 32)), expand(uint32(permuted))
}

// Join undoes Split.
func Join(left, right uint64) uint64 { return uint64(contract(left))<<32 | uint64(contract(right)) }

// RoundKeys is the key schedule, with each key laid out like an expanded half.
func RoundKeys(key uint64) (keys [Rounds]uint64) {
	const halfMask = 1<<28 - 1
	chosen := choose(key, 64, permutedChoice1[:])
	c, d := chosen>>28, chosen&halfMask
	for round, n := range keyRotations {
		c, d = (c<<n|c>>(28-n))&halfMask, (d<<n|d>>(28-n))&halfMask
		packed := choose(c<<28|d, 56, permutedChoice2[:])
		for box := range sBoxes {
			keys[round] |= packed >> (42 - 6*box) & 63 << (8 * byteOf(box))
		}
	}
	return keys
}

// choose applies one of the standard's tables to a value of the given width.
func choose(x uint64, width byte, table []byte) (chosen uint64) {
	for _, bit := range table {
		chosen = chosen<<1 | x>>(width-bit)&1
	}
	return chosen
}
