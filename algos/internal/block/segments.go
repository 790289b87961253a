package block

import "sslspeed/algos/internal/kernel"

// CFB8 lists the kernels of CFB with segments of a byte, which encrypts a block for each.
func (c Cipher) CFB8() []kernel.Kernel[kernel.NewCipher] { return c.kernels(segmented(8)) }

// CFB1 lists the kernels of CFB with segments of a bit, from the most significant of each byte down.
func (c Cipher) CFB1() []kernel.Kernel[kernel.NewCipher] { return c.kernels(segmented(1)) }

func segmented(bits uint) mode {
	build := func(p parts, key, iv []byte, direction kernel.Direction) kernel.Cipher {
		if direction == kernel.Decrypting {
			return &segmentDecrypter{p, bits, p.load(iv), p.newBlocks(key, kernel.Encrypting), new([stride]byte)}
		}
		chain := p.newChain(key, iv)
		if fused, ok := chain.(FusedChain); ok {
			return map[uint]fusedSegments{1: fused.CFB1, 8: fused.CFB8}[bits]
		}
		e := &segmentEncrypter{parts: p, bits: bits, register: p.load(iv), chain: chain}
		copy(e.output[:], iv) // which the chain takes for its last output
		return e
	}
	return mode{build: build, serial: whenEncrypting}
}

type fusedSegments func(dst, src []byte)

func (f fusedSegments) Crypt(dst, src []byte) {
	for len(src) > 0 { // in pieces, since the scheduler cannot interrupt assembly
		n := min(len(src), stride)
		f(dst, src[:n])
		dst, src = dst[n:], src[n:]
	}
}

// shiftIn moves the top bits of a byte into the end of the register.
func (h Halves) shiftIn(segment byte, bits uint) Halves {
	bits &= 63 // spares the shifts their tests for a larger count
	return Halves{h.Left<<bits | h.Right>>(-bits&63), h.Right<<bits | uint64(segment)<<bits>>8}
}

// segmentEncrypter has a Chain encrypt single blocks. It adds the last output to each, where CBC adds it
// once more and so cancels it.
type segmentEncrypter struct {
	parts
	bits     uint
	register Halves
	chain    kernel.Cipher
	output   [16]byte
}

func (e *segmentEncrypter) Crypt(dst, src []byte) {
	register, output := e.register, e.output[:e.size]
	for i, text := range src {
		for done := uint(0); done < 8; done += e.bits {
			e.store(output, register.Xor(e.load(output)))
			e.chain.Crypt(output, output)
			register = register.shiftIn(text^output[0], e.bits)
			text <<= e.bits
		}
		dst[i] = byte(register.Right)
	}
	e.register = register
}

// segmentDecrypter lays out the register as it stands before each segment, and encrypts them all at once.
type segmentDecrypter struct {
	parts
	bits     uint
	register Halves
	blocks   kernel.Cipher
	scratch  *[stride]byte
}

func (d *segmentDecrypter) Crypt(dst, src []byte) {
	perByte := d.size * int(8/d.bits)
	for len(src) > 0 {
		n := min(len(src), stride/perByte)
		blocks := d.scratch[:n*perByte]
		d.layOut(blocks, src[:n])
		d.blocks.Crypt(blocks, blocks)
		for i, text := range src[:n] {
			var keystream uint
			for at := i * perByte; at < (i+1)*perByte; at += d.size {
				keystream = (keystream&^0xff | uint(blocks[at])) << (d.bits & 63)
			}
			dst[i] = text ^ byte(keystream>>8)
		}
		dst, src = dst[n:], src[n:]
	}
}

func (d *segmentDecrypter) layOut(blocks, ciphertext []byte) {
	register, at := d.register, 0
	for _, text := range ciphertext {
		for done := uint(0); done < 8; done += d.bits {
			d.store(blocks[at:], register)
			register = register.shiftIn(text, d.bits)
			text <<= d.bits
			at += d.size
		}
	}
	d.register = register
}
