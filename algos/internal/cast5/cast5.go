// Package cast5 is the CAST-128 block cipher (RFC 2144).
package cast5

import (
	"encoding/binary"

	"golang.org/x/crypto/cast5" //nolint:staticcheck // deprecated for new designs, which a benchmark is not

	"sslspeed/algos/internal/block"
)

const rounds = 16

// Cipher is CAST5, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 8, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels(), Library: block.Library(cast5.NewCipher)}
}

// subkeys is each round's masking key and rotation.
type subkeys struct{ mask, rotation [rounds]uint32 }

// The key schedule of section 2.4 alternates between two 16-byte states. A tap lists the bytes that index
// S5 to S8, and then a fifth, whose box varies with the row.
type tap [5]byte

// stirTaps makes z from x. The first row reads x, the others the z made so far, and the fifth byte is
// always x's. The way back is the same with the halves of the old state exchanged.
var (
	stirWords = [4]byte{0x0, 0x8, 0xc, 0x4}
	stirTaps  = [4]tap{{0xd, 0xf, 0xc, 0xe, 0x8}, {0x0, 0x2, 0x1, 0x3, 0xa}, {0x7, 0x6, 0x5, 0x4, 0x9}, {0xa, 0x9, 0xb, 0x8, 0xb}}
	keyTaps   = [4][4]tap{
		{{0x8, 0x9, 0x7, 0x6, 0x2}, {0xa, 0xb, 0x5, 0x4, 0x6}, {0xc, 0xd, 0x3, 0x2, 0x9}, {0xe, 0xf, 0x1, 0x0, 0xc}},
		{{0x3, 0x2, 0xc, 0xd, 0x8}, {0x1, 0x0, 0xe, 0xf, 0xd}, {0x7, 0x6, 0x8, 0x9, 0x3}, {0x5, 0x4, 0xa, 0xb, 0x7}},
		{{0x3, 0x2, 0xc, 0xd, 0x9}, {0x1, 0x0, 0xe, 0xf, 0xc}, {0x7, 0x6, 0x8, 0x9, 0x2}, {0x5, 0x4, 0xa, 0xb, 0x6}},
		{{0x8, 0x9, 0x7, 0x6, 0x3}, {0xa, 0xb, 0x5, 0x4, 0x7}, {0xc, 0xd, 0x3, 0x2, 0x8}, {0xe, 0xf, 0x1, 0x0, 0xd}},
	}
)

func (t tap) sum(state []byte) (sum uint32) {
	for box := range keyBoxes {
		sum ^= keyBoxes[box][state[t[box]]]
	}
	return sum
}

func stir(old []byte) []byte {
	next, read := make([]byte, len(old)), old
	for row, t := range stirTaps {
		word := binary.BigEndian.Uint32(old[stirWords[row]:]) ^ t.sum(read) ^ keyBoxes[(row+2)%4][old[t[4]]]
		binary.BigEndian.PutUint32(next[4*row:], word)
		read = next
	}
	return next
}

func schedule(key []byte) subkeys {
	var words []uint32
	state := key
	for step := range 2 * len(keyTaps) {
		if step%2 == 1 {
			state = append(state[8:], state[:8]...)
		}
		state = stir(state)
		for row, t := range keyTaps[step%len(keyTaps)] {
			words = append(words, t.sum(state)^keyBoxes[row][state[t[4]]])
		}
	}
	return subkeys{[rounds]uint32(words), [rounds]uint32(words[rounds:])}
}
