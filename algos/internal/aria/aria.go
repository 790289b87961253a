// Package aria is the ARIA block cipher (RFC 5794).
package aria

import (
	"math/bits"
	"slices"
	"sync"

	"sslspeed/algos/internal/aesbox"
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/gf256"
	"sslspeed/algos/internal/kernel"
)

// Cipher is ARIA, which takes keys of 16, 24 or 32 bytes.
func Cipher() block.Cipher {
	return block.Cipher{Size: 16, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// secondBox derives SB2 as its designers define it: an affine map of a power in AES's field.
var secondBox = sync.OnceValue(func() gf256.Map {
	matrix := gf256.Matrix{0xac, 0xc5, 0x12, 0xcf, 0x5b, 0x5f, 0x85, 0xee}
	return gf256.Map(func(x byte) byte { return matrix.Apply(aesbox.Field.Power(x, 247)) ^ 0xe2 }).Tabulated()
})

// The diffusion layer A factors into a step within each word, spread, and one among the words, mixWords. So
// a substitution layer and spread are four tables, as the designers suggest for 32-bit processors.

// spread makes each byte the sum of the other three. It undoes itself.
func spread(x uint32) uint32 {
	return bits.RotateLeft32(x, 8) ^ bits.RotateLeft32(x, 16) ^ bits.RotateLeft32(x, 24)
}

func sumThrees(a, b, c, d uint32) (_, _, _, _ uint32) {
	ab, cd := a^b, c^d
	return ab ^ c, a ^ cd, ab ^ d, b ^ cd
}

func permuteBytes(a, b, c, d uint32) (_, _, _, _ uint32) {
	return a, bits.RotateLeft32(bits.ReverseBytes32(b), 16), bits.RotateLeft32(c, 16), bits.ReverseBytes32(d)
}

func mixWords(a, b, c, d uint32) block.Halves {
	return block.FromWords(sumThrees(permuteBytes(sumThrees(a, b, c, d))))
}

// diffuse is A (section 2.4.3), which undoes itself.
func diffuse(x block.Halves) block.Halves {
	a, b, c, d := x.Words()
	return mixWords(spread(a), spread(b), spread(c), spread(d))
}

// layer is a substitution layer and spread, as what each byte of a word adds, from the most significant down.
type layer [4][256]uint32

func (l *layer) word(x uint32) uint32 {
	return (l[0][x>>24] ^ l[3][byte(x)]) ^ (l[1][byte(x>>16)] ^ l[2][byte(x>>8)])
}

// sharedLayers returns the layer of the odd rounds, and that of the even.
var sharedLayers = sync.OnceValue(func() *[2]layer {
	boxes := [4]gf256.Map{aesbox.Forward(), secondBox(), aesbox.Forward().Inverse(), secondBox().Inverse()}
	var layers [2]layer
	for n := range layers {
		for i := range boxes {
			for x := range 256 {
				layers[n][i][x] = spread(uint32(boxes[(i+2*n)%4](byte(x))) << (24 - 8*i))
			}
		}
	}
	return &layers
})

// fractionOfPi is the first 384 bits of 1/π.
var fractionOfPi = [3]block.Halves{
	{Left: 0x517cc1b727220a94, Right: 0xfe13abe8fa9a6ee0},
	{Left: 0x6db14acc9e21c820, Right: 0xff28b1d5ef5de2b0},
	{Left: 0xdb92371d2126e970, Right: 0x0324977504e8c90e},
}

// schedule gives a key for each round and one for the output (section 2.2).
func schedule(key []byte, direction kernel.Direction) []block.Halves {
	var padded [32]byte
	copy(padded[:], key)
	extraWords := len(key)/8 - 2
	w, before := [4]block.Halves{block.Load(key)}, block.Load(padded[16:])
	for i := range 3 {
		l := &sharedLayers()[i%2]
		a, b, c, d := w[i].Xor(fractionOfPi[(extraWords+i)%3]).Words()
		w[i+1], before = mixWords(l.word(a), l.word(b), l.word(c), l.word(d)).Xor(before), w[i]
	}
	keys := make([]block.Halves, 13+2*extraWords)
	for i := range keys {
		rotation := [5]int{128 - 19, 128 - 31, 61, 31, 19}[i/4]
		keys[i] = w[i%4].Xor(w[(i+1)%4].RotateLeft(rotation))
	}
	if direction == kernel.Decrypting {
		slices.Reverse(keys)
		for i := 1; i < len(keys)-1; i++ {
			keys[i] = diffuse(keys[i])
		}
	}
	return keys
}
