package sm4

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	boxes *boxes
	keys  [rounds]uint32
	chain block.Halves
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{sharedBoxes(), schedule(key, kernel.Encrypting), block.Load(iv)}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &portable{boxes: sharedBoxes(), keys: schedule(key, direction)}
	return block.Pairs128(c.cryptPair)
}

func (c *portable) Crypt(dst, src []byte) {
	t, k := c.boxes, &c.keys
	for at := 0; at+16 <= len(src); at += 16 {
		x0, x1, x2, x3 := block.Load(src[at:]).Xor(c.chain).Words()
		for i := 0; i <= rounds-4; i += 4 {
			x0 = t.mix(x0, k[i]^x1^x2^x3)
			x1 = t.mix(x1, k[i+1]^x2^x3^x0)
			x2 = t.mix(x2, k[i+2]^x3^x0^x1)
			x3 = t.mix(x3, k[i+3]^x0^x1^x2)
		}
		c.chain = block.FromWords(x3, x2, x1, x0)
		c.chain.Store(dst[at:])
	}
}

func (c *portable) cryptPair(a, b block.Halves) (block.Halves, block.Halves) {
	t := c.boxes
	a0, a1, a2, a3 := a.Words()
	b0, b1, b2, b3 := b.Words()
	for _, key := range &c.keys {
		a0, a1, a2, a3 = a1, a2, a3, t.mix(a0, key^a1^a2^a3)
		b0, b1, b2, b3 = b1, b2, b3, t.mix(b0, key^b1^b2^b3)
	}
	return block.FromWords(a3, a2, a1, a0), block.FromWords(b3, b2, b1, b0)
}
