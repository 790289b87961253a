// Package gcm is GCM (SP 800-38D) with 12-byte nonces and 16-byte tags, its GMAC, and AES-GCM-SIV.
package gcm

import (
	stdaes "crypto/aes"
	"crypto/cipher"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sealing"
)

const (
	nonceSize = 12
	tagSize   = 16

	group       = 512                         // the bytes that the widest loop takes in a turn
	longestEnd  = group - 1                   // the text that an ending takes
	longestText = (1<<32 - 2) * aes.BlockSize // beyond which the counter would repeat

	// An ending multiplies a block of associated data, its text and the lengths, each by its own power.
	// Two more start a group's powers on a cache line.
	powerCount = group/aes.BlockSize + 2 + 2
)

// state is a key and the message under way. It holds no pointer, so the allocator aligns it for
// vectors. The assembly knows this layout.
type state struct {
	keys   aes.Schedule
	powers [powerCount]aes.Block // of the hash key, falling to the first
	folded [powerCount]aes.Block // each power's two words added, for Karatsuba's middle product
	tag    [tagSize]byte         // what an ending found
	hash   aes.Block             // as a number, which an ending takes and clears

	associatedSize, textSize uint64
	counter                  uint32 // of the next block
}

// direction is sealing or opening. Both hash the ciphertext.
type direction struct {
	// groups takes one or more whole groups.
	groups func(s *state, nonce *[nonceSize]byte, dst, src []byte)
	// end takes up to a block of associated data and the rest of the text, and makes the tag.
	// When sealing it writes the tag after the text in dst, and when opening to the state.
	end func(s *state, nonce *[nonceSize]byte, dst, src, associated []byte)
}

// engine is one implementation.
type engine struct {
	absorb     func(s *state, data []byte) // pads data to whole blocks
	seal, open direction
}

type aead struct {
	*state
	engine
}

// keyed is one of our own kernels under a key.
type keyed interface {
	cipher.AEAD
	// absorbAll takes in associated data for a GMAC, in whole blocks unless it is the last.
	absorbAll(data []byte)
	// finishMAC writes the tag of the size bytes that were absorbed, under a nonce of zeros.
	finishMAC(out []byte, size uint64)
	// mac is both at once.
	mac(out, message []byte)
}

type newKeyed = func(key []byte) keyed

// Kernels lists the kernels of AES-GCM. The length of the key chooses the number of rounds.
func Kernels() []kernel.Kernel[kernel.NewAEAD] {
	return list(func(newAEAD newKeyed) kernel.NewAEAD {
		return func(key []byte) cipher.AEAD { return newAEAD(key) }
	}, newStandard)
}

func list[F any](adapt func(newKeyed) F, standard F) []kernel.Kernel[F] {
	return append(kernel.Map(assembly(), adapt), aes.Fallbacks(adapt(newPortable), standard, isa.AES|isa.CLMUL)...)
}

func newStandard(key []byte) cipher.AEAD {
	return kernel.Must(cipher.NewGCM(kernel.Must(stdaes.NewCipher(key))))
}

// newState expands the key, and returns the hash key as a number.
func newState(key []byte) (*state, aes.Block) {
	s := new(state)
	s.keys.Expand(key)
	return s, s.keys.Encrypt(aes.Block{}).Reversed()
}

func (*aead) NonceSize() int { return nonceSize }
func (*aead) Overhead() int  { return tagSize }

func checkSeal(nonce, text []byte) {
	if len(nonce) != nonceSize || uint64(len(text)) > longestText {
		panic("gcm: the nonce is not 12 bytes, or the message is too long")
	}
}

// openable returns the length of a sealed message's text, and whether Seal could have made it.
func openable(nonce, sealed []byte) (int, bool) {
	if len(nonce) != nonceSize {
		panic("gcm: the nonce is not 12 bytes")
	}
	n := len(sealed) - tagSize
	return n, n >= 0 && uint64(n) <= longestText
}

func (a *aead) Seal(dst, nonce, text, associated []byte) []byte {
	checkSeal(nonce, text)
	all, out := kernel.Extend(dst, len(text)+tagSize)
	if a.begin(text, associated) {
		a.seal.end(a.state, (*[nonceSize]byte)(nonce), out, text, associated)
	} else {
		a.long(&a.seal, (*[nonceSize]byte)(nonce), out, text, associated)
	}
	return all
}

func (a *aead) Open(dst, nonce, sealed, associated []byte) ([]byte, error) {
	n, possible := openable(nonce, sealed)
	if !possible {
		return nil, sealing.ErrForged
	}
	text, claimed := sealed[:n], aes.Load(sealed[n:])
	all, out := kernel.Extend(dst, n)
	if a.begin(text, associated) {
		a.open.end(a.state, (*[nonceSize]byte)(nonce), out, text, associated)
	} else {
		a.long(&a.open, (*[nonceSize]byte)(nonce), out, text, associated)
	}
	if difference := claimed.XOR(aes.Load(a.tag[:])); difference.Low|difference.High != 0 {
		clear(out) // the text was decrypted while it was hashed
		return nil, sealing.ErrForged
	}
	return all, nil
}

// begin starts a message, and reports whether an ending can take all of it.
func (s *state) begin(text, associated []byte) bool {
	s.associatedSize, s.textSize, s.counter = uint64(len(associated)), uint64(len(text)), 2
	return len(text) <= longestEnd && len(associated) <= aes.BlockSize
}

func (a *aead) long(d *direction, nonce *[nonceSize]byte, dst, src, associated []byte) {
	a.absorbAll(associated)
	for len(src) > longestEnd {
		n := min(len(src)&^(group-1), aes.LongestCall)
		d.groups(a.state, nonce, dst, src[:n])
		dst, src = dst[n:], src[n:]
	}
	d.end(a.state, nonce, dst, src, nil)
}

func (a *aead) absorbAll(data []byte) {
	for len(data) > 0 {
		n := min(len(data), aes.LongestCall)
		a.absorb(a.state, data[:n])
		data = data[n:]
	}
}

func (a *aead) finishMAC(out []byte, size uint64) {
	a.associatedSize, a.textSize = size, 0
	a.seal.end(a.state, &zeroNonce, out[:tagSize], nil, nil)
}

func (a *aead) mac(out, message []byte) {
	if !a.begin(nil, message) {
		a.absorbAll(message)
		message = nil
	}
	a.seal.end(a.state, &zeroNonce, out[:tagSize], nil, message)
}
