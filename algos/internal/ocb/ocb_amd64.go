//go:build !purego

package ocb

import (
	"crypto/cipher"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func fusedKernels() []kernel.Kernel[kernel.NewAEAD] {
	const narrow = isa.AES | isa.SSSE3 | isa.SSE41
	return []kernel.Kernel[kernel.NewAEAD]{
		{Name: "vaes", Needs: narrow | isa.AVX | isa.AVX2 | isa.VAES, New: routines{encryptVAES, decryptVAES}.newFused},
		{Name: "aes-ni", Needs: narrow, New: routines{encryptNI, decryptNI}.newFused},
	}
}

// turnBlocks is how many blocks the assembly takes in a turn.
const turnBlocks = 16

// state holds no pointer, so the allocator aligns it for vectors. The assembly knows this layout.
type state struct {
	encryption, decryption aes.Schedule
	masks
	_ aes.Block
	// distances has the sum of the first i steps. Every turn has the same steps but for its last, which is left out.
	distances [1 + turnBlocks]aes.Block

	_, associated struct{ offset, sum aes.Block } // of the text and of the associated data, after the last call
	tag           [tagSize]byte
}

// routine takes the text that follows the given number of blocks, a multiple of a turn, and makes the tag that
// would end the message there. The tag follows the ciphertext, so a last short block may be read or written
// whole on that side.
type routine func(s *state, nonce *[12]byte, dst, src []byte, before int, tag *[tagSize]byte)

type routines struct{ encrypt, decrypt routine }

type fused struct {
	*state
	routines
}

func (r routines) newFused(key []byte) cipher.AEAD {
	s := new(state)
	s.encryption.Expand(key)
	s.decryption = s.encryption
	s.decryption.Invert()
	s.derive(s.encryption.Encrypt(aes.Block{}))
	for i := 1; i < turnBlocks; i++ {
		s.distances[i] = s.distances[i-1].XOR(s.step(i))
	}
	s.distances[turnBlocks] = s.distances[turnBlocks-1]
	return sizes.New(&fused{s, r})
}

func (f *fused) Encrypt(out, nonce, text, associated []byte) {
	f.run(f.encrypt, (*[tagSize]byte)(out[len(text):]), out, nonce, text, associated)
}

func (f *fused) Decrypt(out, nonce, sealed, associated []byte) []byte {
	f.run(f.decrypt, &f.tag, out, nonce, sealed[:len(out)], associated)
	return f.tag[:]
}

func (s *state) run(crypt routine, tag *[tagSize]byte, dst, nonce, src, associated []byte) {
	s.associated.offset, s.associated.sum = aes.Block{}, aes.Block{}
	for done := 0; done < len(associated); done += aes.LongestCall {
		hashNI(s, associated[done:min(done+aes.LongestCall, len(associated))], done/blockSize)
	}
	before := 0
	for ; len(src) > aes.LongestCall; before += aes.LongestCall / blockSize {
		crypt(s, (*[12]byte)(nonce), dst, src[:aes.LongestCall], before, &s.tag)
		dst, src = dst[aes.LongestCall:], src[aes.LongestCall:]
	}
	crypt(s, (*[12]byte)(nonce), dst, src, before, tag)
}

// algos/_asm/ocb generates these.

func hashNI(s *state, data []byte, before int)
func encryptNI(s *state, nonce *[12]byte, dst, src []byte, before int, tag *[tagSize]byte)
func decryptNI(s *state, nonce *[12]byte, dst, src []byte, before int, tag *[tagSize]byte)
func encryptVAES(s *state, nonce *[12]byte, dst, src []byte, before int, tag *[tagSize]byte)
func decryptVAES(s *state, nonce *[12]byte, dst, src []byte, before int, tag *[tagSize]byte)
