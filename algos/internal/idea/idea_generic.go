package idea

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	keys  subkeys
	chain uint64
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{schedule(key, kernel.Encrypting).fractions(), binary.BigEndian.Uint64(iv)}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	keys := schedule(key, direction).fractions()
	return block.Pairs64(func(a, b uint64) (uint64, uint64) { return keys.crypt(a), keys.crypt(b) })
}

func (c *portable) Crypt(dst, src []byte) {
	for at := 0; at+8 <= len(src); at += 8 {
		c.chain = c.keys.crypt(c.chain ^ binary.BigEndian.Uint64(src[at:]))
		binary.BigEndian.PutUint64(dst[at:], c.chain)
	}
}

// multiply takes x, in which 0 stands for 2^16, and a fraction. The test runs beside the multiplication.
func multiply(x, key uint64) uint64 {
	offset := uint64(1 << 48)
	if x == 0 {
		offset += key << 16
	}
	return (x*key + offset) >> 48
}

func (keys *subkeys) crypt(x uint64) uint64 {
	a, b, c, d := x>>48, x>>32, x>>16, x&0xffff
	for round := range rounds {
		k := (*[6]uint64)(keys[6*round:])
		a, b, c, d = multiply(a, k[0]), (b+k[1])&0xffff, (c+k[2])&0xffff, multiply(d, k[3])
		s := multiply(a^c, k[4])
		t := multiply((s+(b^d))&0xffff, k[5])
		s = (s + t) & 0xffff
		a, b, c, d = a^t, c^t, b^s, d^s
	}
	k := keys[6*rounds:]
	return multiply(a, k[0])<<48 | (c+k[1])&0xffff<<32 | (b+k[2])&0xffff<<16 | multiply(d, k[3])
}
