package des

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

// wide is the portable code for 64-bit machines.
type wide struct {
	boxes  *Boxes
	passes []pass
	// The chaining value stays permuted and expanded: both steps are linear, so only the plaintext goes
	// through them, and nothing waits for the final permutation.
	left, right uint64
}

func newWideChain(key, iv []byte) kernel.Cipher {
	left, right := Split(Permute(binary.BigEndian.Uint64(iv)))
	return &wide{SharedBoxes(), foldedSchedule(key, kernel.Encrypting), left, right}
}

func newWideBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &wide{boxes: SharedBoxes(), passes: foldedSchedule(key, direction)}
	return block.Pairs64(c.cryptPair)
}

func (c *wide) Crypt(dst, src []byte) {
	low, high := &c.boxes[0], &c.boxes[1]
	for at := 0; at+8 <= len(src); at += 8 {
		l, r := Split(Permute(binary.BigEndian.Uint64(src[at:])))
		l, r = l^c.left, r^c.right
		for p := range c.passes {
			keys := &c.passes[p]
			r ^= keys[0]
			for i := 1; i < Rounds; i += 2 {
				l = high.Mix(low.Mix(l^keys[i], uint32(r)), uint32(r>>32))
				r = high.Mix(low.Mix(r^keys[i+1], uint32(l)), uint32(l>>32))
			}
			l, r = r, l^keys[Rounds+1]
		}
		c.left, c.right = l, r
		binary.BigEndian.PutUint64(dst[at:], Unpermute(Join(l, r)))
	}
}

func (c *wide) cryptPair(a, b uint64) (uint64, uint64) {
	low, high := &c.boxes[0], &c.boxes[1]
	al, ar := Split(Permute(a))
	bl, br := Split(Permute(b))
	for p := range c.passes {
		keys := &c.passes[p]
		ar, br = ar^keys[0], br^keys[0]
		for _, key := range keys[1 : Rounds+1] {
			al, ar = ar, high.Mix(low.Mix(al^key, uint32(ar)), uint32(ar>>32))
			bl, br = br, high.Mix(low.Mix(bl^key, uint32(br)), uint32(br>>32))
		}
		al, ar, bl, br = ar, al^keys[Rounds+1], br, bl^keys[Rounds+1]
	}
	return Unpermute(Join(al, ar)), Unpermute(Join(bl, br))
}
