package aes

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"sslspeed/algos/internal/kernel"
)

// Schedule is an expanded key. Each word is a column with its first row lowest, so on a little-endian
// machine the round keys lie as the AES instructions take them. The assembly knows this layout.
type Schedule struct {
	keys   [15][4]uint32
	rounds uint32
	_      [3]uint32 // keeps what follows aligned
}

// Expand runs the key expansion of FIPS 197, section 5.2.
func (s *Schedule) Expand(key []byte) {
	deriveTables()
	var words [4 * len(s.keys)]uint32
	n := len(key) / 4
	s.rounds = uint32(n + 6)
	for i := range n {
		words[i] = binary.LittleEndian.Uint32(key[4*i:])
	}
	word, constant := words[n-1], byte(1)
	for i, column := n, 0; i < 4*(n+7); i++ {
		switch {
		case column == 0:
			word = bits.RotateLeft32(forward.substitute(word, word, word, word), -8) ^ uint32(constant)
			constant = double(constant)
		case column == 4 && n == 8:
			word = forward.substitute(word, word, word, word)
		}
		word ^= words[i-n]
		words[i] = word
		column++
		if column == n {
			column = 0
		}
	}
	for i := range s.keys {
		s.keys[i] = [4]uint32(words[4*i:])
	}
}

func (s *Schedule) roundKey(i int) Block {
	k := &s.keys[i]
	return Block{uint64(k[0]) | uint64(k[1])<<32, uint64(k[2]) | uint64(k[3])<<32}
}

// Invert turns the schedule into that of the equivalent inverse cipher (section 5.3.5).
func (s *Schedule) Invert() {
	deriveTables()
	slices.Reverse(s.keys[:s.rounds+1])
	for i := range s.keys[1:s.rounds] {
		for j, word := range s.keys[i+1] {
			word = forward.substitute(word, word, word, word) // cancels the S-box that mix includes
			s.keys[i+1][j] = inverse.mix(word, word, word, word)
		}
	}
}

func (s *state) setKey(key []byte, direction kernel.Direction) {
	s.keys.Expand(key)
	if direction == kernel.Decrypting {
		s.keys.Invert()
	}
}

// tables is one direction's S-box, and for each row the S-box followed by MixColumns.
type tables struct {
	mixed [4][256]uint32
	box   [256]byte
}

// substitute makes a column from the first row of a, the second of b and so on, through the S-box.
func (t *tables) substitute(a, b, c, d uint32) uint32 {
	return uint32(t.box[byte(a)]) | uint32(t.box[byte(b>>8)])<<8 | uint32(t.box[byte(c>>16)])<<16 | uint32(t.box[d>>24])<<24
}

// mix is substitute followed by MixColumns.
func (t *tables) mix(a, b, c, d uint32) uint32 {
	return t.mixed[0][byte(a)] ^ t.mixed[3][d>>24] ^ (t.mixed[1][byte(b>>8)] ^ t.mixed[2][byte(c>>16)])
}

var forward, inverse tables

// deriveTables builds the S-box from its definition (section 5.1.1): an inverse, then an affine map.
var deriveTables = sync.OnceFunc(func() {
	var powers [255]byte // of 3, which generates the field
	for i, x := 0, byte(1); i < len(powers); i, x = i+1, x^double(x) {
		powers[i] = x
	}
	define := func(x, reciprocal byte) {
		y := byte(0x63)
		for i := range 5 {
			y ^= bits.RotateLeft8(reciprocal, i)
		}
		forward.set(x, y, [4]byte{2, 1, 1, 3})
		inverse.set(y, x, [4]byte{14, 9, 13, 11})
	}
	define(0, 0)
	for i, x := range powers {
		define(x, powers[(255-i)%255])
	}
})

// set records that the S-box takes x to y. factors is the first column of the mixing matrix.
func (t *tables) set(x, y byte, factors [4]byte) {
	t.box[x] = y
	var column uint32
	for row, factor := range factors {
		for term := y; factor != 0; factor, term = factor>>1, double(term) {
			column ^= uint32(term*(factor&1)) << (8 * row)
		}
	}
	for row := range t.mixed {
		t.mixed[row][x] = bits.RotateLeft32(column, 8*row)
	}
}

// double multiplies by x in AES's field.
func double(b byte) byte { return b<<1 ^ b>>7*0x1b }
