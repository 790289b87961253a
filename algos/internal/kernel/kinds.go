package kernel

import (
	"crypto/cipher"
	"slices"
)

// Hash is a digest or a MAC. No method allocates.
type Hash interface {
	// Absorb takes in the next part of a message.
	Absorb(part []byte)
	// Finish takes in the last part, writes the digest to the start of out, and is then ready for
	// a new message. With no Absorb before it, it is the one-shot path that gets timed.
	Finish(out, last []byte)
}

// Prefixable is a digest of our own, which can start every message from a saved state, as HMAC does.
type Prefixable interface {
	Hash
	// SetPrefix makes every later message begin with block, which is exactly one block long.
	SetPrefix(block []byte)
}

// Cipher is a cipher fused with its mode. No method allocates.
type Cipher interface {
	// Crypt processes src into dst, which is as long, and either the same memory or apart from it.
	// The chaining value or the position in the stream carries on to the next call. A block mode
	// takes whole blocks only. In XTS, each call is one data unit.
	Crypt(dst, src []byte)
}

// Generator is a deterministic random bit generator. No method allocates.
type Generator interface {
	// Generate fills out, as one request.
	Generate(out []byte)
}

// Direction says which way a Cipher runs.
type Direction bool

// The two directions.
const (
	Encrypting Direction = false
	Decrypting Direction = true
)

// Operation is something that a public-key algorithm does.
type Operation string

// The public-key operations.
const (
	Sign    Operation = "sign"
	Verify  Operation = "verify"
	Encrypt Operation = "encrypt"
	Decrypt Operation = "decrypt"
	Derive  Operation = "derive"
	Keygen  Operation = "keygen"
	Encaps  Operation = "encaps"
	Decaps  Operation = "decaps"
)

// The constructors. The catalogue has checked the lengths of keys, IVs and seeds. What they return
// belongs to one goroutine, and shares nothing that changes with any other.
type (
	// NewHash makes a digest.
	NewHash func() Hash
	// NewMAC makes a MAC, with all work on the key done.
	NewMAC func(key []byte) Hash
	// NewCipher makes a cipher, with its key schedule done.
	NewCipher func(key, iv []byte, direction Direction) Cipher
	// NewAEAD makes an AEAD, which does not allocate given room in dst.
	NewAEAD func(key []byte) cipher.AEAD
	// NewGenerator makes a generator from its seed.
	NewGenerator func(seed []byte) Generator
	// NewOperation sets up the algorithm's fixed keys, checks an outside answer through this kernel, and
	// returns a function that does the operation once, in full, and fails if the outcome is wrong.
	NewOperation func(op Operation) (func() error, error)
)

// Extend lengthens dst by n bytes, as an AEAD must, and returns the whole and the new part.
func Extend(dst []byte, n int) (all, added []byte) {
	all = slices.Grow(dst, n)[:len(dst)+n]
	return all, all[len(dst):]
}
