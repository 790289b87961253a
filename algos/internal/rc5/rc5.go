// Package rc5 is the RC5-32/12 block cipher (RFC 2040).
//
// Its CBC encryption needs no assembly: the compiler already makes each half round the three dependent instructions
// that it has to be.
package rc5

import (
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

const rounds = 12

// Cipher is RC5, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 8, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

type portable struct {
	keys [2*rounds + 2]uint32
	a, b uint32
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{schedule(key), binary.LittleEndian.Uint32(iv), binary.LittleEndian.Uint32(iv[4:])}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	c := &portable{keys: schedule(key)}
	if direction == kernel.Decrypting {
		return block.Pairs64(c.decryptPair)
	}
	return block.Pairs64(c.encryptPair)
}

func schedule(key []byte) (keys [2*rounds + 2]uint32) {
	var words [4]uint32
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(key[4*i:])
	}
	for i := range keys {
		keys[i] = 0xb7e15163 + uint32(i)*0x9e3779b9
	}
	var a, b uint32
	for step := range 3 * len(keys) {
		i, j := step%len(keys), step%len(words)
		a = bits.RotateLeft32(keys[i]+a+b, 3)
		b = bits.RotateLeft32(words[j]+a+b, int(a+b))
		keys[i], words[j] = a, b
	}
	return keys
}

func (c *portable) Crypt(dst, src []byte) {
	k, a, b := &c.keys, c.a, c.b
	for at := 0; at+8 <= len(src); at += 8 {
		text := binary.LittleEndian.Uint64(src[at:])
		a, b = (a^uint32(text))+k[0], (b^uint32(text>>32))+k[1]
		for i := 2; i <= len(k)-4; i += 4 {
			a = bits.RotateLeft32(a^b, int(b)) + k[i]
			b = bits.RotateLeft32(b^a, int(a)) + k[i+1]
			a = bits.RotateLeft32(a^b, int(b)) + k[i+2]
			b = bits.RotateLeft32(b^a, int(a)) + k[i+3]
		}
		binary.LittleEndian.PutUint64(dst[at:], uint64(b)<<32|uint64(a))
	}
	c.a, c.b = a, b
}

func (c *portable) encryptPair(x, y uint64) (uint64, uint64) {
	k := &c.keys
	x, y = bits.ReverseBytes64(x), bits.ReverseBytes64(y)
	xa, xb, ya, yb := uint32(x)+k[0], uint32(x>>32)+k[1], uint32(y)+k[0], uint32(y>>32)+k[1]
	for i := 2; i <= 2*rounds; i += 2 {
		xa, ya = bits.RotateLeft32(xa^xb, int(xb))+k[i], bits.RotateLeft32(ya^yb, int(yb))+k[i]
		xb, yb = bits.RotateLeft32(xb^xa, int(xa))+k[i+1], bits.RotateLeft32(yb^ya, int(ya))+k[i+1]
	}
	return bits.ReverseBytes64(uint64(xb)<<32 | uint64(xa)), bits.ReverseBytes64(uint64(yb)<<32 | uint64(ya))
}

func (c *portable) decryptPair(x, y uint64) (uint64, uint64) {
	k := &c.keys
	x, y = bits.ReverseBytes64(x), bits.ReverseBytes64(y)
	xa, xb, ya, yb := uint32(x), uint32(x>>32), uint32(y), uint32(y>>32)
	for i := 2 * rounds; i > 0; i -= 2 {
		xb, yb = bits.RotateLeft32(xb-k[i+1], -int(xa))^xa, bits.RotateLeft32(yb-k[i+1], -int(ya))^ya
		xa, ya = bits.RotateLeft32(xa-k[i], -int(xb))^xb, bits.RotateLeft32(ya-k[i], -int(yb))^yb
	}
	x, y = uint64(xb-k[1])<<32|uint64(xa-k[0]), uint64(yb-k[1])<<32|uint64(ya-k[0])
	return bits.ReverseBytes64(x), bits.ReverseBytes64(y)
}
