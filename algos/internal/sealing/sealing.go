// Package sealing has what the modes of authenticated encryption share.
package sealing

import (
	"crypto/cipher"
	"encoding/binary"
	"errors"

	"sslspeed/algos/internal/kernel"
)

// Mode is an AEAD under a key, less the checks of sizes and tags. out is exactly as long as what is
// written there, and is either the input's memory or apart from it.
type Mode interface {
	// Encrypt writes the ciphertext and then the tag.
	Encrypt(out, nonce, text, associated []byte)
	// Decrypt writes the text, and returns the tag with which sealed should end.
	Decrypt(out, nonce, sealed, associated []byte) (tag []byte)
}

// Sizes describes a mode's messages.
type Sizes struct {
	Nonce, Tag  int // a tag is whole words
	LongestText uint64
}

// New makes an AEAD of a mode.
func (s Sizes) New(mode Mode) cipher.AEAD { return &checked{s, mode} }

type checked struct {
	sizes Sizes
	mode  Mode
}

// ErrForged is the failure to open a message.
var ErrForged = errors.New("message authentication failed")

func (c *checked) NonceSize() int { return c.sizes.Nonce }
func (c *checked) Overhead() int  { return c.sizes.Tag }

func (c *checked) Seal(dst, nonce, text, associated []byte) []byte {
	if len(nonce) != c.sizes.Nonce || uint64(len(text)) > c.sizes.LongestText {
		panic("sealing: the nonce has the wrong length, or the message is too long")
	}
	all, out := kernel.Extend(dst, len(text)+c.sizes.Tag)
	c.mode.Encrypt(out, nonce, text, associated)
	return all
}

func (c *checked) Open(dst, nonce, sealed, associated []byte) ([]byte, error) {
	if len(nonce) != c.sizes.Nonce {
		panic("sealing: the nonce has the wrong length")
	}
	n := len(sealed) - c.sizes.Tag
	if n < 0 || uint64(n) > c.sizes.LongestText {
		return nil, ErrForged
	}
	all, out := kernel.Extend(dst, n)
	if !sameWords(sealed[n:], c.mode.Decrypt(out, nonce, sealed, associated)) {
		clear(out)
		return nil, ErrForged
	}
	return all, nil
}

// sameWords compares in constant time. crypto/subtle goes by bytes, which would show in a short message.
func sameWords(a, b []byte) bool {
	var difference uint64
	for i := 0; i < len(a); i += 8 {
		difference |= binary.NativeEndian.Uint64(a[i:]) ^ binary.NativeEndian.Uint64(b[i:])
	}
	return difference == 0
}

// ShortBlock returns less than 16 bytes as two little-endian words, padded with zeros.
func ShortBlock(short []byte) (low, high uint64) {
	if n := len(short); n >= 8 {
		return binary.LittleEndian.Uint64(short), binary.LittleEndian.Uint64(short[n-8:]) >> (8 * uint(16-n))
	}
	for i, b := range short {
		low |= uint64(b) << (8 * i)
	}
	return low, 0
}
