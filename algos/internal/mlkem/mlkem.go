// Package mlkem is ML-KEM (FIPS 203), whose algorithms the comments name by number.
package mlkem

import (
	"crypto"
	"crypto/mlkem"
	"crypto/mlkem/mlkemtest"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/mlkem/mlkem1024"
	"github.com/cloudflare/circl/kem/mlkem/mlkem512"
	"github.com/cloudflare/circl/kem/mlkem/mlkem768"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
	"sslspeed/algos/internal/sha3"
)

// answers covers the public key, the ciphertext and the shared secret.
var answers = map[int]keyops.Answer{
	512:  "14b1b4cae072ce27de0b3fd9a916da3e8bb522e08bab916777fca5fddda924f5",
	768:  "7125a6d40dec752b01e3e137a18fc45137bfac0cf4324b01b2cdf664f15945ef",
	1024: "2f12b27d82be885c20ddffc574f06a485dabb7fae12c5d991e26eb6e42a6b529",
}

// Kernels lists the kernels for ML-KEM-512, -768 or -1024.
func Kernels(level int) []kernel.Kernel[kernel.NewOperation] {
	open := func(newScheme func() keyops.KEM) kernel.NewOperation {
		return func(op kernel.Operation) (func() error, error) {
			return keyops.OpenKEM(op, newScheme(), SeedSize, CoinsSize, answers[level])
		}
	}
	kernels := kernel.Map(sha3.Levels(), func(features isa.Set) kernel.NewOperation {
		return open(func() keyops.KEM { return New(level, features) })
	})
	kernels = append(kernels, keyops.Circl(open(func() keyops.KEM { return newCircl(level) }), 0))
	switch level {
	case 768:
		return append(kernels, kernel.NewStandard(open(standard(mlkem.NewDecapsulationKey768, mlkemtest.Encapsulate768)), 0))
	case 1024:
		return append(kernels, kernel.NewStandard(open(standard(mlkem.NewDecapsulationKey1024, mlkemtest.Encapsulate1024)), 0))
	}
	return kernels // the standard library has no ML-KEM-512
}

// circlKEM's keys keep their matrix, as ours and the standard library's do.
type circlKEM struct {
	scheme  kem.Scheme
	public  kem.PublicKey
	private kem.PrivateKey
}

func newCircl(level int) *circlKEM {
	schemes := map[int]func() kem.Scheme{512: mlkem512.Scheme, 768: mlkem768.Scheme, 1024: mlkem1024.Scheme}
	return &circlKEM{scheme: schemes[level]()}
}

func (c *circlKEM) Generate(seed []byte) []byte {
	c.public, c.private = c.scheme.DeriveKeyPair(seed)
	return kernel.Must(c.public.MarshalBinary())
}

func (c *circlKEM) Encapsulate(coins []byte) (secret, ciphertext []byte, err error) {
	ciphertext, secret, err = c.scheme.EncapsulateDeterministically(c.public, coins)
	return secret, ciphertext, err
}

func (c *circlKEM) Decapsulate(ciphertext []byte) ([]byte, error) {
	return c.scheme.Decapsulate(c.private, ciphertext)
}

type standardKEM[Private crypto.Decapsulator, Public crypto.Encapsulator] struct {
	crypto.Decapsulator
	public      Public
	newKey      func(seed []byte) (Private, error)
	encapsulate func(key Public, coins []byte) (secret, ciphertext []byte, err error)
}

func standard[Private crypto.Decapsulator, Public crypto.Encapsulator](
	newKey func(seed []byte) (Private, error), encapsulate func(key Public, coins []byte) ([]byte, []byte, error),
) func() keyops.KEM {
	return func() keyops.KEM { return &standardKEM[Private, Public]{newKey: newKey, encapsulate: encapsulate} }
}

func (s *standardKEM[Private, Public]) Generate(seed []byte) []byte {
	s.Decapsulator = kernel.Must(s.newKey(seed))
	s.public = s.Encapsulator().(Public)
	return s.public.Bytes()
}

func (s *standardKEM[Private, Public]) Encapsulate(coins []byte) (secret, ciphertext []byte, err error) {
	return s.encapsulate(s.public, coins)
}
