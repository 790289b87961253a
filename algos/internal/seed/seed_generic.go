package seed

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/feistel"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	boxes *boxes
	keys  [rounds + 2]uint64
	chain block.Halves
}

func keyed(key []byte, direction kernel.Direction) *portable {
	return &portable{boxes: sharedBoxes(), keys: [rounds + 2]uint64(feistel.Fold(schedule(key, direction)))}
}

func newChain(key, iv []byte) kernel.Cipher {
	c := keyed(key, kernel.Encrypting)
	c.chain = block.Load(iv)
	return c
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	return block.Pairs128(keyed(key, direction).cryptPair)
}

func split(x uint64) (upper, lower uint32) { return uint32(x >> 32), uint32(x) }
func join(upper, lower uint32) uint64      { return uint64(upper)<<32 | uint64(lower) }

func (c *portable) Crypt(dst, src []byte) {
	t := c.boxes
	for at := 0; at+16 <= len(src); at += 16 {
		text := block.Load(src[at:]).Xor(c.chain)
		left := text.Left
		r0, r1 := split(text.Right ^ c.keys[0])
		for _, key := range c.keys[1 : rounds+1] {
			l0, l1 := split(left ^ key)
			left = join(r0, r1)
			x := t.g(r0 ^ r1)
			y := t.g(x + r0)
			z := t.g(y + x)
			r0, r1 = l0^(z+y), l1^z
		}
		c.chain = block.Halves{Left: join(r0, r1), Right: left ^ c.keys[rounds+1]}
		c.chain.Store(dst[at:])
	}
}

func (c *portable) cryptPair(a, b block.Halves) (block.Halves, block.Halves) {
	t := c.boxes
	al, ar, bl, br := a.Left, a.Right^c.keys[0], b.Left, b.Right^c.keys[0]
	for _, key := range c.keys[1 : rounds+1] {
		ax, bx := t.g(uint32(ar>>32^ar)), t.g(uint32(br>>32^br))
		ay, by := t.g(ax+uint32(ar>>32)), t.g(bx+uint32(br>>32))
		az, bz := t.g(ay+ax), t.g(by+bx)
		al, ar, bl, br = ar, al^key^join(az+ay, az), br, bl^key^join(bz+by, bz)
	}
	return block.Halves{Left: ar, Right: al ^ c.keys[rounds+1]}, block.Halves{Left: br, Right: bl ^ c.keys[rounds+1]}
}
