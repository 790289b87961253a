package blowfish

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	subkeys
	chain [2]uint32
}

func newEncrypter(key, iv []byte) *portable {
	c := &portable{chain: [2]uint32{binary.BigEndian.Uint32(iv), binary.BigEndian.Uint32(iv[4:])}}
	c.schedule(key)
	return c
}

func newChain(key, iv []byte) kernel.Cipher { return newEncrypter(key, iv) }

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	return block.Pairs64(keyed(key, direction).cryptPair)
}

func (c *portable) Crypt(dst, src []byte) {
	l, r := c.chain[0], c.chain[1]
	for at := 0; at+8 <= len(src); at += 8 {
		text := binary.BigEndian.Uint64(src[at:])
		l, r = c.encrypt(l^uint32(text>>32), r^uint32(text))
		binary.BigEndian.PutUint64(dst[at:], uint64(l)<<32|uint64(r))
	}
	c.chain[0], c.chain[1] = l, r
}

func (k *subkeys) f(x uint32) uint32 {
	return ((k.s[0][x>>24] + k.s[1][byte(x>>16)]) ^ k.s[2][byte(x>>8)]) + k.s[3][byte(x)]
}

func (k *subkeys) encrypt(l, r uint32) (uint32, uint32) {
	l ^= k.p[0]
	for i := 1; i < rounds; i += 2 {
		r = (r ^ k.p[i]) ^ k.f(l)
		l = (l ^ k.p[i+1]) ^ k.f(r)
	}
	return r ^ k.p[rounds+1], l
}

func (k *subkeys) cryptPair(a, b uint64) (uint64, uint64) {
	al, ar, bl, br := uint32(a>>32)^k.p[0], uint32(a), uint32(b>>32)^k.p[0], uint32(b)
	for _, key := range k.p[1 : rounds+1] {
		al, ar, bl, br = (ar^key)^k.f(al), al, (br^key)^k.f(bl), bl
	}
	return uint64(ar^k.p[rounds+1])<<32 | uint64(al), uint64(br^k.p[rounds+1])<<32 | uint64(bl)
}
