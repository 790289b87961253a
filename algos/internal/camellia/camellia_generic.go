package camellia

import (
	"math/bits"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	subkeys
	boxes *boxes
	chain block.Halves
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{schedule(key, kernel.Encrypting), sharedBoxes(), block.Load(iv)}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &portable{subkeys: schedule(key, direction), boxes: sharedBoxes()}
	return block.Pairs128(c.cryptPair)
}

// FL is mixLower and then mixUpper. Each undoes itself, so its inverse is the same in the other order.

func mixLower(x, key uint64) uint64 { return x ^ uint64(bits.RotateLeft32(uint32((x&key)>>32), 1)) }
func mixUpper(x, key uint64) uint64 { return x ^ (x|key)<<32 }

func (s *stage) layer(l, r uint64) (uint64, uint64) {
	return mixUpper(mixLower(l, s[layerKeys]), s[layerKeys]), mixLower(mixUpper(r, s[layerKeys+1]), s[layerKeys+1])
}

func (s *stage) output(l, r uint64) block.Halves {
	return block.Halves{Left: r ^ s[layerKeys], Right: l ^ s[layerKeys+1]}
}

func (c *portable) Crypt(dst, src []byte) {
	low, high := &c.boxes[0], &c.boxes[1]
	for at := 0; at+16 <= len(src); at += 16 {
		text := block.Load(src[at:]).Xor(c.whitening).Xor(c.chain)
		l, r := text.Left, text.Right
		for n := range c.stages {
			s := &c.stages[n]
			l ^= s[0]
			for i := 1; i < stageRounds; i += 2 {
				r = high.mix(low.mix(r^s[i], uint32(l)), uint32(l>>32))
				l = high.mix(low.mix(l^s[i+1], uint32(r)), uint32(r>>32))
			}
			r ^= s[exitKey]
			if n == len(c.stages)-1 {
				c.chain = s.output(l, r)
				break
			}
			l, r = s.layer(l, r)
		}
		c.chain.Store(dst[at:])
	}
}

func (c *portable) cryptPair(a, b block.Halves) (block.Halves, block.Halves) {
	low, high := &c.boxes[0], &c.boxes[1]
	a, b = a.Xor(c.whitening), b.Xor(c.whitening)
	al, ar, bl, br := a.Left, a.Right, b.Left, b.Right
	for n := 0; ; n++ {
		s := &c.stages[n]
		al, bl = al^s[0], bl^s[0]
		for _, key := range s[1:exitKey] {
			al, ar = high.mix(low.mix(ar^key, uint32(al)), uint32(al>>32)), al
			bl, br = high.mix(low.mix(br^key, uint32(bl)), uint32(bl>>32)), bl
		}
		ar, br = ar^s[exitKey], br^s[exitKey]
		if n == len(c.stages)-1 {
			return s.output(al, ar), s.output(bl, br)
		}
		al, ar = s.layer(al, ar)
		bl, br = s.layer(bl, br)
	}
}
