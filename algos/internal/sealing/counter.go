package sealing

import (
	"crypto/subtle"
	"encoding/binary"

	"sslspeed/algos/internal/kernel"
)

const blockSize = 16

// Counter is the counter mode of CCM and GCM, over any cipher of 16-byte blocks.
type Counter struct {
	keystream [4096]byte
	Blocks    kernel.Cipher // encrypts as ECB does
}

// Crypt counts in the last four bytes of first, big-endian. The first block of keystream is the tag's
// mask, which replaces first, and the rest is added to the text.
func (c *Counter) Crypt(first *[blockSize]byte, dst, src []byte) {
	prefix, count := [12]byte(first[:]), binary.BigEndian.Uint32(first[12:])
	for skip := blockSize; skip+len(src) > 0; skip = 0 {
		keystream := c.keystream[:min((skip+len(src)+blockSize-1)&-blockSize, len(c.keystream))]
		for rest := keystream; len(rest) >= blockSize; rest = rest[blockSize:] {
			*(*[12]byte)(rest) = prefix
			binary.BigEndian.PutUint32(rest[12:], count)
			count++
		}
		c.Blocks.Crypt(keystream, keystream)
		copy(first[:skip], keystream)
		n := subtle.XORBytes(dst, src, keystream[skip:])
		dst, src = dst[n:], src[n:]
	}
}
