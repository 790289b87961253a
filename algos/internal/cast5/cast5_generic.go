package cast5

import (
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

type portable struct {
	subkeys
	left, right uint32
}

func newChain(key, iv []byte) kernel.Cipher {
	return &portable{schedule(key), binary.BigEndian.Uint32(iv), binary.BigEndian.Uint32(iv[4:])}
}

func newBlocks(key []byte, direction kernel.Direction) kernel.Cipher {
	keys := schedule(key)
	if direction == kernel.Decrypting {
		return block.Pairs64(keys.decryptPair)
	}
	return block.Pairs64(keys.encryptPair)
}

// The three kinds of round take the masked half and the rotation.

func f1(masked, rotation uint32) uint32 {
	x := bits.RotateLeft32(masked, int(rotation))
	return (roundBoxes[0][x>>24] ^ roundBoxes[1][byte(x>>16)]) + (roundBoxes[3][byte(x)] - roundBoxes[2][byte(x>>8)])
}

func f2(masked, rotation uint32) uint32 {
	x := bits.RotateLeft32(masked, int(rotation))
	return (roundBoxes[0][x>>24] + roundBoxes[2][byte(x>>8)] - roundBoxes[1][byte(x>>16)]) ^ roundBoxes[3][byte(x)]
}

func f3(masked, rotation uint32) uint32 {
	x := bits.RotateLeft32(masked, int(rotation))
	return ((roundBoxes[0][x>>24] + roundBoxes[1][byte(x>>16)]) ^ roundBoxes[2][byte(x>>8)]) - roundBoxes[3][byte(x)]
}

func (c *portable) Crypt(dst, src []byte) {
	m, n, l, r := &c.mask, &c.rotation, c.left, c.right
	for at := 0; at+8 <= len(src); at += 8 {
		text := binary.BigEndian.Uint64(src[at:])
		l, r = l^uint32(text>>32), r^uint32(text)
		for i := 0; i <= rounds-3; i += 3 {
			l ^= f1(m[i]+r, n[i])
			r ^= f2(m[i+1]^l, n[i+1])
			l, r = r, l^f3(m[i+2]-r, n[i+2])
		}
		l ^= f1(m[rounds-1]+r, n[rounds-1])
		binary.BigEndian.PutUint64(dst[at:], uint64(l)<<32|uint64(r))
	}
	c.left, c.right = l, r
}

func (k *subkeys) encryptPair(a, b uint64) (uint64, uint64) {
	m, n := &k.mask, &k.rotation
	al, ar, bl, br := uint32(a>>32), uint32(a), uint32(b>>32), uint32(b)
	for i := 0; ; i += 3 {
		al, bl = al^f1(m[i]+ar, n[i]), bl^f1(m[i]+br, n[i])
		if i > rounds-3 {
			return uint64(al)<<32 | uint64(ar), uint64(bl)<<32 | uint64(br)
		}
		ar, br = ar^f2(m[i+1]^al, n[i+1]), br^f2(m[i+1]^bl, n[i+1])
		al, ar, bl, br = ar, al^f3(m[i+2]-ar, n[i+2]), br, bl^f3(m[i+2]-br, n[i+2])
	}
}

func (k *subkeys) decryptPair(a, b uint64) (uint64, uint64) {
	m, n := &k.mask, &k.rotation
	al, ar, bl, br := uint32(a>>32), uint32(a), uint32(b>>32), uint32(b)
	for i := rounds - 1; ; i -= 3 {
		al, bl = al^f1(m[i]+ar, n[i]), bl^f1(m[i]+br, n[i])
		if i < 3 {
			return uint64(al)<<32 | uint64(ar), uint64(bl)<<32 | uint64(br)
		}
		ar, br = ar^f3(m[i-1]-al, n[i-1]), br^f3(m[i-1]-bl, n[i-1])
		al, ar, bl, br = ar, al^f2(m[i-2]^ar, n[i-2]), br, bl^f2(m[i-2]^br, n[i-2])
	}
}
