package aria

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

// portable runs one block at a time, whose sixteen lookups a round are enough to keep a processor busy.
type portable struct {
	layers *[2]layer
	keys   [][4]uint32
}

func keyed(key []byte, direction kernel.Direction) portable {
	c := portable{layers: sharedLayers()}
	for _, roundKey := range schedule(key, direction) {
		k0, k1, k2, k3 := roundKey.Words()
		c.keys = append(c.keys, [4]uint32{k0, k1, k2, k3})
	}
	return c
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := keyed(key, direction)
	return &c
}

func (p *portable) Crypt(dst, src []byte) {
	for at := 0; at+16 <= len(src); at += 16 {
		p.permute(block.Load(src[at:])).Store(dst[at:])
	}
}

func (p *portable) permute(x block.Halves) block.Halves {
	a, b, c, d := x.Words()
	for round := 0; ; round++ {
		l, k := &p.layers[round&1], &p.keys[round]
		a, b, c, d = l.word(a^k[0]), l.word(b^k[1]), l.word(c^k[2]), l.word(d^k[3])
		if round == len(p.keys)-2 {
			k = &p.keys[round+1]
			return block.FromWords(spread(a)^k[0], spread(b)^k[1], spread(c)^k[2], spread(d)^k[3])
		}
		a, b, c, d = sumThrees(permuteBytes(sumThrees(a, b, c, d)))
	}
}

type chained struct {
	portable
	chain block.Halves
}

func newChain(key, iv []byte) kernel.Cipher {
	return &chained{keyed(key, kernel.Encrypting), block.Load(iv)}
}

func (c *chained) Crypt(dst, src []byte) {
	for at := 0; at+16 <= len(src); at += 16 {
		c.chain = c.permute(block.Load(src[at:]).Xor(c.chain))
		c.chain.Store(dst[at:])
	}
}
