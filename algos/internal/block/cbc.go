package block

import (
	"encoding/binary"

	"sslspeed/algos/internal/kernel"
)

// CBC lists the kernels of CBC (section 6.2), which takes whole blocks.
func (c Cipher) CBC() []kernel.Kernel[kernel.NewCipher] {
	return c.kernels(mode{newCBC, whenEncrypting, standardCBC})
}

func newCBC(p parts, key, iv []byte, direction kernel.Direction) kernel.Cipher {
	if direction == kernel.Encrypting {
		return p.newChain(key, iv)
	}
	d := cbcDecrypter{p, p.newBlocks(key, direction), p.load(iv), new([stride]byte)}
	short, limit := shortPath(d.blocks)
	switch short := short.(type) {
	case Pairs64:
		return &pairedDecrypter64{d, short, limit}
	case Pairs128:
		return &pairedDecrypter128{d, short, short, limit}
	case *withLone:
		if pairs, ok := short.pairs.(Pairs128); ok {
			return &pairedDecrypter128{d, pairs, short, limit}
		}
	}
	return &d
}

type cbcDecrypter struct {
	parts
	blocks   kernel.Cipher
	previous Halves
	scratch  *[stride]byte
}

func (d *cbcDecrypter) Crypt(dst, src []byte) {
	for len(src) >= d.size {
		n := min(len(src), stride)
		permuted, last := d.scratch[:n], d.load(src[n-d.size:])
		d.blocks.Crypt(permuted, src[:n])
		if n > d.size {
			d.xor(dst[d.size:n], permuted[d.size:], src[:n-d.size])
		}
		d.store(dst, d.load(permuted).Xor(d.previous))
		d.previous = last
		dst, src = dst[n:], src[n:]
	}
}

// pairedDecrypter64 fuses CBC with the pairs of a short text, to which a pass through memory would add
// from a tenth to a half.
type pairedDecrypter64 struct {
	cbcDecrypter
	pairs Pairs64
	limit int
}

func (d *pairedDecrypter64) Crypt(dst, src []byte) {
	if len(src) >= d.limit {
		d.cbcDecrypter.Crypt(dst, src)
		return
	}
	for len(src) >= 8 {
		second := min(8, len(src)-8)
		a, b := binary.BigEndian.Uint64(src), binary.BigEndian.Uint64(src[second:])
		x, y := d.pairs(a, b)
		binary.BigEndian.PutUint64(dst[second:], y^a)
		binary.BigEndian.PutUint64(dst, x^d.previous.Right)
		d.previous.Right, dst, src = b, dst[second+8:], src[second+8:]
	}
}

// pairedDecrypter128 is the same for 16-byte blocks.
type pairedDecrypter128 struct {
	cbcDecrypter
	pairs Pairs128
	lone  kernel.Cipher
	limit int
}

func (d *pairedDecrypter128) Crypt(dst, src []byte) {
	if len(src) >= d.limit {
		d.cbcDecrypter.Crypt(dst, src)
		return
	}
	for len(src) >= 32 {
		a, b := Load(src), Load(src[16:])
		x, y := d.pairs(a, b)
		x.Xor(d.previous).Store(dst)
		y.Xor(a).Store(dst[16:])
		d.previous, dst, src = b, dst[32:], src[32:]
	}
	if len(src) >= 16 {
		last := Load(src)
		d.lone.Crypt(dst, src)
		Load(dst).Xor(d.previous).Store(dst)
		d.previous = last
	}
}
