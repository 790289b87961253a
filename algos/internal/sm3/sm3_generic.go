package sm3

import (
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/merkle"
)

// The constants T of the first 16 rounds and of the other 48 (section 4.2).
const (
	earlyConstant = 0x79cc4519
	lateConstant  = 0x7a879d8a
)

// expand computes word j of the expanded message from the 16 before it (section 5.3.2).
func expand(w *[68]uint32, j int) {
	x := w[j-16] ^ w[j-9] ^ bits.RotateLeft32(w[j-3], 15)
	w[j] = x ^ bits.RotateLeft32(x^bits.RotateLeft32(x, 8), 15) ^ bits.RotateLeft32(w[j-13], 7) ^ w[j-6]
}

// round returns the new a and e (section 5.3.3). Left and right are the terms of TT1 and TT2 that do
// not come from SS1.
func round(a, e, constant, left, right uint32) (_, _ uint32) {
	a = bits.RotateLeft32(a, 12)
	ss1 := bits.RotateLeft32(a+constant+e, 7)
	right += ss1
	return left + (ss1 ^ a), right ^ bits.RotateLeft32(right, 9) ^ bits.RotateLeft32(right, 17)
}

func blocks(state *merkle.State, data []byte) {
	var w [68]uint32
	var v [8]uint32
	for i := range v {
		v[i] = binary.BigEndian.Uint32(state[4*i:])
	}
	for ; len(data) >= blockSize; data = data[blockSize:] {
		for j := range 16 {
			w[j] = binary.BigEndian.Uint32(data[4*j:])
		}
		for j := 16; j < 20; j++ {
			expand(&w, j)
		}
		a, b, c, d, e, f, g, h := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
		for j := range 16 {
			newA, newE := round(a, e, bits.RotateLeft32(earlyConstant, j), d+(w[j]^w[j+4])+(b^c^a), h+w[j]+(f^g^e))
			a, b, c, d = newA, a, bits.RotateLeft32(b, 9), c
			e, f, g, h = newE, e, bits.RotateLeft32(f, 19), g
		}
		for j := 16; j < 64; j++ {
			expand(&w, j+4)
			newA, newE := round(a, e, bits.RotateLeft32(lateConstant, j), d+(w[j]^w[j+4])+(b&c|a&(b|c)), h+w[j]+(g^e&(f^g)))
			a, b, c, d = newA, a, bits.RotateLeft32(b, 9), c
			e, f, g, h = newE, e, bits.RotateLeft32(f, 19), g
		}
		v = [8]uint32{v[0] ^ a, v[1] ^ b, v[2] ^ c, v[3] ^ d, v[4] ^ e, v[5] ^ f, v[6] ^ g, v[7] ^ h}
	}
	for i, word := range v {
		binary.BigEndian.PutUint32(state[4*i:], word)
	}
}
