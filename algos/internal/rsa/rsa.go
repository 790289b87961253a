// Package rsa is RSA with the paddings of PKCS #1 (RFC 8017).
package rsa

import (
	"crypto"
	"errors"
	"fmt"
	"math/big"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/mont"
)

const (
	// MaxBits is the longest modulus, as in OpenSSL.
	MaxBits = 16384

	maxPrimes = 16 // OpenSSL makes at most 5
)

var (
	// ErrMismatch says that a signature is not the key's over this message.
	ErrMismatch = errors.New("the signature does not match")

	errDecryption = errors.New("the ciphertext is out of range for this key")
)

// Key is a public key, or with D and Primes a private one.
type Key struct {
	N, E, D *big.Int
	Primes  []Prime
}

// Prime is a factor of the modulus, with the private exponent modulo one less than it.
type Prime struct{ P, Exponent *big.Int }

// Hash is a digest that PSS can use.
type Hash struct {
	kernel.Hash
	Size     int
	Standard crypto.Hash // zero if the standard library does not know it
}

// PSS holds the parameters of that padding.
type PSS struct {
	Digest, Mask Hash
	// Salt is the salt's length.
	Salt int
	// OrLonger lets a verifier accept a longer salt too.
	OrLonger bool
}

// Scheme is a key at work. It belongs to one goroutine, and a result lasts until its next call.
// Only a private key can sign and decrypt.
type Scheme interface {
	// Sign and Verify use PKCS #1 v1.5. The message is already hashed and encoded.
	Sign(message []byte) ([]byte, error)
	Verify(message, signature []byte) error
	SignPSS(pss PSS, digest []byte) ([]byte, error)
	VerifyPSS(pss PSS, digest, signature []byte) error
	// Encrypt and Decrypt use PKCS #1 v1.5. Bad padding is no error: it gives a pseudorandom message.
	Encrypt(message []byte) ([]byte, error)
	Decrypt(ciphertext []byte) ([]byte, error)
}

// NewScheme checks a key and does the work that depends on it alone.
type NewScheme func(Key) (Scheme, error)

// Schemes lists the implementations, best first. The standard library does not blind, so it is never
// the default, however fast it is.
func Schemes() []kernel.Kernel[NewScheme] {
	ours := mont.Kernels(func(engine mont.Engine) NewScheme {
		return func(key Key) (Scheme, error) { return newPadded(engine, key) }
	})
	return append(ours, kernel.NewStandard[NewScheme](newStandard, 0))
}

// check refuses what the arithmetic cannot take. A wrong private exponent shows in the first result.
func (k Key) check() error {
	switch {
	case k.N.BitLen() > MaxBits:
		return fmt.Errorf("the RSA modulus has %d bits, and the most is %d", k.N.BitLen(), MaxBits)
	case !oddAboveOne(k.N):
		return errors.New("the RSA modulus is not an odd number above 1")
	case !oddAboveOne(k.E) || k.E.Cmp(k.N) >= 0:
		return errors.New("the RSA public exponent is not an odd number between 1 and the modulus")
	case len(k.Primes) > maxPrimes:
		return fmt.Errorf("the RSA key has %d primes, and the most is %d", len(k.Primes), maxPrimes)
	case len(k.Primes) == 0:
		return nil
	case k.D.Sign() <= 0 || k.D.Cmp(k.N) >= 0:
		return errors.New("the RSA private exponent is out of range")
	}
	product := big.NewInt(1)
	for _, prime := range k.Primes {
		if !oddAboveOne(prime.P) || prime.P.Cmp(k.N) > 0 || prime.Exponent.Sign() <= 0 || prime.Exponent.Cmp(prime.P) >= 0 {
			return errors.New("an RSA prime or its exponent is out of range")
		}
		product.Mul(product, prime.P)
	}
	if len(k.Primes) < 2 || product.Cmp(k.N) != 0 {
		return errors.New("the RSA primes are not the factors of the modulus")
	}
	return nil
}

func oddAboveOne(x *big.Int) bool { return x.Sign() > 0 && x.Bit(0) == 1 && x.BitLen() > 1 }
