//go:build !purego

package ccm

import (
	"crypto/cipher"
	"slices"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// Each block of the MAC waits for the one before, so wider vectors are of no use.
func fusedKernels() []kernel.Kernel[kernel.NewAEAD] {
	return []kernel.Kernel[kernel.NewAEAD]{{Name: "aes-ni", Needs: isa.AES | isa.SSSE3 | isa.SSE41, New: newFused}}
}

// fused makes the keystream in the time that the MAC's rounds leave idle. The assembly knows this layout.
type fused struct {
	keys   aes.Schedule
	header // between calls, first is the block that the MAC has yet to encrypt
	tag    [tagSize]byte
	count  uint32 // the blocks of text so far
}

func newFused(key []byte) cipher.AEAD {
	f := new(fused)
	f.keys.Expand(key)
	return sizes.New(f)
}

func (f *fused) Encrypt(out, nonce, text, associated []byte) {
	f.run(encryptNI, (*[tagSize]byte)(out[len(text):]), out, nonce, text, associated)
}

func (f *fused) Decrypt(out, nonce, sealed, associated []byte) []byte {
	f.run(decryptNI, &f.tag, out, nonce, sealed[:len(out)], associated)
	return f.tag[:]
}

// routine authenticates blocks, goes on with the text, and makes the tag that would end the message there.
// The tag follows the ciphertext, so a last short block may be read or written whole on that side.
type routine func(s *fused, dst, src, blocks []byte, tag *[tagSize]byte)

func (f *fused) run(crypt routine, tag *[tagSize]byte, dst, nonce, src, associated []byte) {
	blocks, middle, tail := f.format(nonce, associated, len(src))
	f.count = 0
	if len(middle)+len(tail) > 0 {
		crypt(f, nil, nil, blocks, &f.tag)
		for part := range slices.Chunk(middle, aes.LongestCall) {
			crypt(f, nil, nil, part, &f.tag)
		}
		blocks = tail
	}
	for len(src) > aes.LongestCall {
		crypt(f, dst, src[:aes.LongestCall], blocks, &f.tag)
		dst, src, blocks = dst[aes.LongestCall:], src[aes.LongestCall:], nil
	}
	crypt(f, dst, src, blocks, tag)
}

// algos/_asm/ccm generates these.

func encryptNI(s *fused, dst, src, blocks []byte, tag *[tagSize]byte)
func decryptNI(s *fused, dst, src, blocks []byte, tag *[tagSize]byte)
