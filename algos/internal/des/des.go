// Package des is DES and Triple DES (FIPS 46-3), and DESX.
package des

import (
	"crypto/cipher"
	"crypto/des"
	"encoding/binary"
	"math/bits"
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/feistel"
	"sslspeed/algos/internal/kernel"
)

// Cipher is DES, which takes 8-byte keys and ignores their parity.
func Cipher() block.Cipher {
	c := block.Cipher{Size: 8, Blocks: newWideBlocks, Chain: newWideChain, Assembly: assemblyKernels(), Library: block.Library(des.NewCipher)}
	if bits.UintSize == 32 {
		c.Blocks, c.Chain = newNarrowBlocks, newNarrowChain
	}
	return c
}

// Triple is Triple DES, which takes three keys in 24 bytes, or two in 16.
func Triple() block.Cipher {
	c := Cipher()
	c.Library = func(key []byte) cipher.Block { return kernel.Must(des.NewTripleDESCipher(keyOfEachPass(key))) }
	return c
}

// keyOfEachPass repeats the first of two keys, for the third pass.
func keyOfEachPass(key []byte) []byte {
	if len(key) == 16 {
		return slices.Concat(key, key[:8])
	}
	return key
}

// schedule gives the round keys of each pass: one for each 8 bytes of key, in alternating directions.
func schedule(key []byte, direction kernel.Direction) (passes [][Rounds]uint64) {
	key = keyOfEachPass(key)
	for i := range len(key) / 8 {
		keys := RoundKeys(binary.BigEndian.Uint64(key[8*i:]))
		if (i == 1) != (direction == kernel.Decrypting) {
			slices.Reverse(keys[:])
		}
		passes = append(passes, keys)
	}
	if direction == kernel.Decrypting {
		slices.Reverse(passes)
	}
	return passes
}

// pass is the folded keys of one DES operation.
type pass [Rounds + 2]uint64

func foldedSchedule(key []byte, direction kernel.Direction) (passes []pass) {
	for _, keys := range schedule(key, direction) {
		passes = append(passes, pass(feistel.Fold(keys[:])))
	}
	return passes
}
