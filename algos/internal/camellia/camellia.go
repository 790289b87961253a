// Package camellia is the Camellia block cipher (RFC 3713).
package camellia

import (
	"encoding/binary"
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/feistel"
	"sslspeed/algos/internal/kernel"
)

// Cipher is Camellia, which takes keys of 16, 24 or 32 bytes.
func Cipher() block.Cipher {
	return block.Cipher{Size: 16, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// stageRounds is the number of rounds between two FL layers.
const stageRounds = 6

// stage is the folded keys of six rounds, and then the keys of the layer that follows: FL and its inverse,
// or in the last stage the whitening of the output.
type stage [stageRounds + 2 + 2]uint64

const (
	exitKey   = stageRounds + 1
	layerKeys = stageRounds + 2
)

type subkeys struct {
	whitening block.Halves
	stages    []stage
}

// The four 128-bit values that subkeys are cut from.
const (
	kl = iota
	kr
	ka
	kb
)

// cut is a pair of subkeys: one of the four values, rotated left.
type cut struct{ from, rotation int }

// The pairs in order of use, from section 2.2.
var (
	shortKeyCuts = []cut{
		{kl, 0}, {ka, 0}, {kl, 15}, {ka, 15}, {ka, 30}, {kl, 45}, {ka, 45}, {ka, 60}, {kl, 77},
		{kl, 94}, {ka, 94}, {kl, 111}, {ka, 111},
	}
	longKeyCuts = []cut{
		{kl, 0}, {kb, 0}, {kr, 15}, {ka, 15}, {kr, 30}, {kb, 30}, {kl, 45}, {ka, 45}, {kl, 60},
		{kr, 60}, {kb, 60}, {kl, 77}, {ka, 77}, {kr, 94}, {ka, 94}, {kl, 111}, {kb, 111},
	}
)

// sources derives KL, KR, KA and KB. The constants are digits of the square roots of the first six primes.
func sources(key []byte) (k [4]block.Halves) {
	k[kl] = block.Load(key)
	switch len(key) {
	case 24:
		last := binary.BigEndian.Uint64(key[16:])
		k[kr] = block.Halves{Left: last, Right: ^last}
	case 32:
		k[kr] = block.Load(key[16:])
	}
	t := sharedBoxes()
	twoRounds := func(x block.Halves, first, second uint64) block.Halves {
		x.Right ^= t.f(x.Left ^ first)
		x.Left ^= t.f(x.Right ^ second)
		return x
	}
	k[ka] = twoRounds(k[kl].Xor(k[kr]), 0xa09e667f3bcc908b, 0xb67ae8584caa73b2)
	k[ka] = twoRounds(k[ka].Xor(k[kl]), 0xc6ef372fe94f82be, 0x54ff53a5f1d36f1c)
	k[kb] = twoRounds(k[ka].Xor(k[kr]), 0x10e527fade682d1d, 0xb05688c2b3e6c1fd)
	return k
}

func schedule(key []byte, direction kernel.Direction) subkeys {
	k, cuts := sources(key), longKeyCuts
	if len(key) == 16 {
		cuts = shortKeyCuts
	}
	var words []uint64
	for _, c := range cuts {
		pair := k[c.from].RotateLeft(c.rotation)
		words = append(words, pair.Left, pair.Right)
	}
	if len(key) == 16 {
		words[13] = k[kl].RotateLeft(60).Right // k10, the one subkey that is not cut with its neighbour
	}
	if direction == kernel.Decrypting {
		slices.Reverse(words)
		slices.Reverse(words[:2])
		slices.Reverse(words[len(words)-2:])
	}
	keys := subkeys{whitening: block.Halves{Left: words[0], Right: words[1]}}
	for part := range slices.Chunk(words[2:], stageRounds+2) {
		keys.stages = append(keys.stages, stage(append(feistel.Fold(part[:stageRounds]), part[stageRounds:]...)))
	}
	return keys
}
