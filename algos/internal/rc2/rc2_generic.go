package rc2

import (
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	keys  [64]uint16
	chain uint64
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{schedule(key), binary.LittleEndian.Uint64(iv)}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &portable{keys: schedule(key)}
	if direction == kernel.Decrypting {
		return block.Pairs64(c.decryptPair)
	}
	return block.Pairs64(c.encryptPair)
}

func split(x uint64) (r0, r1, r2, r3 uint16) {
	return uint16(x), uint16(x >> 16), uint16(x >> 32), uint16(x >> 48)
}

func join(r0, r1, r2, r3 uint16) uint64 {
	return uint64(r0) | uint64(r1)<<16 | uint64(r2)<<32 | uint64(r3)<<48
}

// choose takes bits from set where mask has ones and from unset elsewhere, two steps after mask is known.
func choose(mask, set, unset uint16) uint16 { return mask&(set^unset) ^ unset }

func (c *portable) Crypt(dst, src []byte) {
	for at := 0; at+8 <= len(src); at += 8 {
		c.chain = c.encrypt(c.chain ^ binary.LittleEndian.Uint64(src[at:]))
		binary.LittleEndian.PutUint64(dst[at:], c.chain)
	}
}

func (c *portable) encryptPair(a, b uint64) (uint64, uint64) {
	a, b = c.encrypt(bits.ReverseBytes64(a)), c.encrypt(bits.ReverseBytes64(b))
	return bits.ReverseBytes64(a), bits.ReverseBytes64(b)
}

func (c *portable) encrypt(x uint64) uint64 {
	k := &c.keys
	r0, r1, r2, r3 := split(x)
	for i := 0; i <= len(k)-4; i += 4 {
		r0 = bits.RotateLeft16(r0+k[i]+choose(r3, r2, r1), 1)
		r1 = bits.RotateLeft16(r1+k[i+1]+choose(r0, r3, r2), 2)
		r2 = bits.RotateLeft16(r2+k[i+2]+choose(r1, r0, r3), 3)
		r3 = bits.RotateLeft16(r3+k[i+3]+choose(r2, r1, r0), 5)
		if mashFollows(i) {
			r0 += k[r3&63]
			r1 += k[r0&63]
			r2 += k[r1&63]
			r3 += k[r2&63]
		}
	}
	return join(r0, r1, r2, r3)
}

func (c *portable) decryptPair(a, b uint64) (uint64, uint64) {
	k := &c.keys
	a0, a1, a2, a3 := split(bits.ReverseBytes64(a))
	b0, b1, b2, b3 := split(bits.ReverseBytes64(b))
	for i := len(k) - 4; i >= 0; i -= 4 {
		if mashFollows(i) {
			a3, b3 = a3-k[a2&63], b3-k[b2&63]
			a2, b2 = a2-k[a1&63], b2-k[b1&63]
			a1, b1 = a1-k[a0&63], b1-k[b0&63]
			a0, b0 = a0-k[a3&63], b0-k[b3&63]
		}
		a3, b3 = unmix(a3, 5, k[i+3], choose(a2, a1, a0)), unmix(b3, 5, k[i+3], choose(b2, b1, b0))
		a2, b2 = unmix(a2, 3, k[i+2], choose(a1, a0, a3)), unmix(b2, 3, k[i+2], choose(b1, b0, b3))
		a1, b1 = unmix(a1, 2, k[i+1], choose(a0, a3, a2)), unmix(b1, 2, k[i+1], choose(b0, b3, b2))
		a0, b0 = unmix(a0, 1, k[i], choose(a3, a2, a1)), unmix(b0, 1, k[i], choose(b3, b2, b1))
	}
	return bits.ReverseBytes64(join(a0, a1, a2, a3)), bits.ReverseBytes64(join(b0, b1, b2, b3))
}

func unmix(word uint16, rotation int, key, chosen uint16) uint16 {
	return bits.RotateLeft16(word, -rotation) - key - chosen
}
