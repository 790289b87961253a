// Package dsa is the Digital Signature Algorithm (FIPS 186-4), with signatures in DER.
package dsa

import (
	"errors"
	"fmt"
	"math/big"

	"sslspeed/algos/internal/fixedkey"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/mont"
)

const (
	// maxBits is the longest p, as in OpenSSL.
	maxBits = 10000

	timedDigestSize = 20
)

var (
	// ErrMismatch says that a signature is not the key's over this digest.
	ErrMismatch = errors.New("the signature does not match")

	errParameters = errors.New("the DSA parameters give no valid signature")
)

// Key is a public key if it has Y, and a private one if it has X. A private key may leave Y out.
type Key struct{ P, Q, G, Y, X *big.Int }

// Scheme is a key at work. It belongs to one goroutine, and a result lasts until its next call.
type Scheme interface {
	// Sign needs a private key.
	Sign(digest []byte) ([]byte, error)
	Verify(digest, signature []byte) error
}

// NewScheme checks a key and prepares it.
type NewScheme func(Key) (Scheme, error)

// Schemes lists the implementations, best first. The standard library's is not constant-time.
func Schemes() []kernel.Kernel[NewScheme] {
	ours := mont.Kernels(func(engine mont.Engine) NewScheme {
		return func(key Key) (Scheme, error) { return newTabled(engine, key) }
	})
	return append(ours, kernel.NewStandard[NewScheme](newStandard, 0))
}

// Kernels lists the kernels that sign and verify a 20-byte digest.
func Kernels(bits int) []kernel.Kernel[kernel.NewOperation] {
	return fixedkey.Kernels("dsa", bits, Schemes(), open)
}

func fixedKey(v fixedkey.Values) Key {
	return Key{P: v.Int("p"), Q: v.Int("q"), G: v.Int("g"), Y: v.Int("y"), X: v.Int("x")}
}

func open(newScheme NewScheme, v fixedkey.Values, op kernel.Operation) (func() error, error) {
	key := fixedKey(v)
	if op != kernel.Sign {
		key.X = nil
	}
	s, err := newScheme(key)
	if err != nil {
		return nil, err
	}
	return fixedkey.Randomized(op, s.Sign, s.Verify, timedDigestSize, v.Signatures("signatures"))
}

// check refuses what the arithmetic cannot take. It does not prove that p and q are prime.
func (k Key) check() error {
	one := big.NewInt(1)
	between := func(x, limit *big.Int) bool { return x.Cmp(one) > 0 && x.Cmp(limit) < 0 }
	switch qBits := k.Q.BitLen(); {
	case k.P.BitLen() > maxBits:
		return fmt.Errorf("the DSA prime p has %d bits, and the most is %d", k.P.BitLen(), maxBits)
	case qBits != 160 && qBits != 224 && qBits != 256:
		return fmt.Errorf("the DSA prime q has %d bits, not 160, 224 or 256", qBits)
	case k.P.Bit(0) == 0 || k.Q.Bit(0) == 0 || !between(k.Q, k.P) || new(big.Int).Mod(k.P, k.Q).Cmp(one) != 0:
		return errors.New("the DSA primes p and q do not belong together")
	case !between(k.G, k.P):
		return errors.New("the DSA generator is out of range")
	case k.Y != nil && !between(k.Y, k.P):
		return errors.New("the DSA public key is out of range")
	case k.X != nil && (k.X.Sign() <= 0 || k.X.Cmp(k.Q) >= 0):
		return errors.New("the DSA private key is out of range")
	}
	return nil
}

// leftmost returns as much of a digest as q is long (section 4.6).
func leftmost(digest []byte, qSize int) []byte { return digest[:min(len(digest), qSize)] }
