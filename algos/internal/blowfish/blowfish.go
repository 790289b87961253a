// Package blowfish is the Blowfish block cipher.
package blowfish

import (
	"encoding/binary"
	"slices"
	"sync"

	"golang.org/x/crypto/blowfish" //nolint:staticcheck // deprecated for new designs, which a benchmark is not

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

const rounds = 16

// Cipher is Blowfish, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 8, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels(), Library: block.Library(blowfish.NewCipher)}
}

// subkeys is all that depends on the key: the S-boxes and the P-array.
type subkeys struct {
	s [4][256]uint32
	p [rounds + 2]uint32
}

// arrays lists the subkeys in the order that they are filled.
func (k *subkeys) arrays() [][]uint32 {
	return [][]uint32{k.p[:], k.s[0][:], k.s[1][:], k.s[2][:], k.s[3][:]}
}

var unkeyed = sync.OnceValue(func() *subkeys {
	var k subkeys
	digits := piFraction(binary.Size(k))
	for _, array := range k.arrays() {
		for i := range array {
			array[i], digits = binary.BigEndian.Uint32(digits), digits[4:]
		}
	}
	return &k
})

// keyed gives the subkeys for either direction. Decryption is encryption with the P-array reversed.
func keyed(key []byte, direction kernel.Direction) *subkeys {
	k := new(subkeys)
	k.schedule(key)
	if direction == kernel.Decrypting {
		slices.Reverse(k.p[:])
	}
	return k
}

func (k *subkeys) schedule(key []byte) {
	*k = *unkeyed()
	for i := range k.p {
		k.p[i] ^= binary.BigEndian.Uint32(key[4*i%len(key):])
	}
	var l, r uint32
	for _, array := range k.arrays() {
		for i := 0; i < len(array); i += 2 {
			l, r = k.encrypt(l, r)
			array[i], array[i+1] = l, r
		}
	}
}
