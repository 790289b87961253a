package des

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

// narrow is the portable code for 32-bit machines, where expanded halves would double the loads. It keeps
// a half rotated left by one, which is the low word of its expansion before masking. That, and merging P
// into the S-boxes, are old ideas, found in Outerbridge's and Karn's DES among others.
type narrow struct {
	boxes  *narrowBoxes
	passes [][Rounds]uint64
	chain  uint64 // permuted
}

// narrowBoxes is flat, so that one register addresses all eight.
type narrowBoxes [8 * 64]uint32

func (t *narrowBoxes) mix(sum, x, first uint32) uint32 {
	return sum ^ t[first+x&63] ^ t[first+64+x>>8&63] ^ t[first+128+x>>16&63] ^ t[first+192+x>>24&63]
}

var sharedNarrowBoxes = sync.OnceValue(func() *narrowBoxes {
	var boxes narrowBoxes
	for at := range 8 {
		for x, entry := range SharedBoxes()[at/4][at%4] {
			boxes[64*at+x] = bits.RotateLeft32(contract(entry), 1)
		}
	}
	return &boxes
})

func newNarrowChain(key, iv []byte) kernel.Cipher {
	return &narrow{sharedNarrowBoxes(), schedule(key, kernel.Encrypting), Permute(binary.BigEndian.Uint64(iv))}
}

func newNarrowBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &narrow{boxes: sharedNarrowBoxes(), passes: schedule(key, direction)}
	return block.Pairs64(func(a, b uint64) (uint64, uint64) {
		return Unpermute(c.crypt(Permute(a))), Unpermute(c.crypt(Permute(b)))
	})
}

func (c *narrow) Crypt(dst, src []byte) {
	for at := 0; at+8 <= len(src); at += 8 {
		c.chain = c.crypt(c.chain ^ Permute(binary.BigEndian.Uint64(src[at:])))
		binary.BigEndian.PutUint64(dst[at:], Unpermute(c.chain))
	}
}

func (c *narrow) crypt(permuted uint64) uint64 {
	boxes := c.boxes
	l, r := bits.RotateLeft32(uint32(permuted>>32), 1), bits.RotateLeft32(uint32(permuted), 1)
	for p := range c.passes {
		keys := &c.passes[p]
		for i := 0; i < Rounds-1; i += 2 {
			l = boxes.mix(l, r^uint32(keys[i]), 0)
			l = boxes.mix(l, bits.RotateLeft32(r, -4)^uint32(keys[i]>>32), 256)
			r = boxes.mix(r, l^uint32(keys[i+1]), 0)
			r = boxes.mix(r, bits.RotateLeft32(l, -4)^uint32(keys[i+1]>>32), 256)
		}
		l, r = r, l
	}
	return uint64(bits.RotateLeft32(l, -1))<<32 | uint64(bits.RotateLeft32(r, -1))
}
