// Package rc2 is the RC2 block cipher (RFC 2268).
package rc2

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
)

// Cipher is RC2, which gives a key as many effective bits as it has.
func Cipher() block.Cipher {
	return block.Cipher{Size: 8, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// schedule expands a key whose every bit is effective.
func schedule(key []byte) (keys [64]uint16) {
	var l [128]byte
	n := copy(l[:], key)
	for i := n; i < len(l); i++ {
		l[i] = piTable[l[i-1]+l[i-n]]
	}
	l[len(l)-n] = piTable[l[len(l)-n]]
	for i := len(l) - n - 1; i >= 0; i-- {
		l[i] = piTable[l[i+1]^l[i+n]]
	}
	for i := range keys {
		keys[i] = binary.LittleEndian.Uint16(l[2*i:])
	}
	return keys
}

// mashFollows reports whether a mashing round follows the mixing round that starts at this key.
func mashFollows(key int) bool { return key == 4*4 || key == 4*10 }
