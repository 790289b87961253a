package block

import "sslspeed/algos/internal/kernel"

// CBC lists the kernels of CBC (section 6.2), which takes whole blocks.
func (c Cipher) CBC() []kernel.Kernel[kernel.NewCipher] {
	return c.kernels(mode{newCBC, whenEncrypting, standardCBC})
}

func newCBC(p parts, key, iv []byte, direction kernel.Direction) kernel.Cipher {
	if direction == kernel.Encrypting {
		return p.newChain(key, iv)
	}
	return &cbcDecrypter{p, p.newBlocks(key, direction), p.load(iv), new([stride]byte)}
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
