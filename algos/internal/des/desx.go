package des

import (
	"encoding/binary"

	"sslspeed/algos/internal/kernel"
)

// XCBCKernels lists the kernels of DESX in CBC. Its 24-byte key is a key of DES, a word that is added to
// each block before DES, and one that is added after.
//
// That is CBC of plain DES, with the second word added to the IV and to the ciphertext, and both words added
// to the plaintext.
func XCBCKernels() []kernel.Kernel[kernel.NewCipher] {
	des := Cipher()
	des.Library = nil // Go has no DESX
	return kernel.Map(des.CBC(), func(newCBC kernel.NewCipher) kernel.NewCipher {
		return func(key, iv []byte, direction kernel.Direction) kernel.Cipher {
			before, after := binary.NativeEndian.Uint64(key[8:]), binary.NativeEndian.Uint64(key[16:])
			start := make([]byte, len(iv))
			whiten(start, iv, after)
			cbc := newCBC(key[:8], start, direction)
			if direction == kernel.Decrypting {
				return &whitened{cbc, after, before ^ after}
			}
			return &whitened{cbc, before ^ after, after}
		}
	})
}

type whitened struct {
	cbc           kernel.Cipher
	input, output uint64
}

func (w *whitened) Crypt(dst, src []byte) {
	dst = dst[:len(src)]
	whiten(dst, src, w.input)
	w.cbc.Crypt(dst, dst)
	whiten(dst, dst, w.output)
}

func whiten(dst, src []byte, word uint64) {
	for at := 0; at+8 <= len(src); at += 8 {
		binary.NativeEndian.PutUint64(dst[at:], binary.NativeEndian.Uint64(src[at:])^word)
	}
}
