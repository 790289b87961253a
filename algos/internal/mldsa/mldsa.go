// Package mldsa is ML-DSA (FIPS 204), whose algorithms the comments name by number.
package mldsa

import (
	"crypto/rand"

	"github.com/cloudflare/circl/sign"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"
	"github.com/cloudflare/circl/sign/mldsa/mldsa65"
	"github.com/cloudflare/circl/sign/mldsa/mldsa87"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
	"sslspeed/algos/internal/sha3"
)

const messageSize = 32

// answers is of the deterministic signature, which covers the public key's hash too.
var answers = map[int]keyops.Answer{
	44: "634c49e1496f7c379d1b28013313f94ed2102f6c4f86212e39c3d75bb9b7b5c9",
	65: "8e8b7bbcecf203a715de95bd0a3e732be512696ed77c706f7411c12b4e80c922",
	87: "1929bbb730c12aa2d8c81c144b6ba9b98e5d0d8259cfabad645f5906a8a3e4e5",
}

// Kernels lists the kernels for ML-DSA-44, -65 or -87.
func Kernels(level int) []kernel.Kernel[kernel.NewOperation] {
	own := kernel.Map(sha3.Levels(), func(features isa.Set) kernel.NewOperation {
		return opener(level, func(seed []byte) (keyPair, error) { return ownKeyPair(level, features, seed) })
	})
	return append(own, keyops.Circl(opener(level, func(seed []byte) (keyPair, error) { return circlKeyPair(level, seed) }), 0))
}

// keyPair is one kernel's operations. A signature need only last until the next.
type keyPair struct {
	generate func(seed []byte) // another pair, which is thrown away
	sign     func(message []byte, randomised bool) ([]byte, error)
	verify   func(message, signature []byte) bool
}

func opener(level int, newKeyPair func(seed []byte) (keyPair, error)) kernel.NewOperation {
	return func(op kernel.Operation) (func() error, error) {
		seed, message := keyops.Key.Bytes(seedSize), keyops.Message.Bytes(messageSize)
		keys, err := newKeyPair(seed)
		if err != nil {
			return nil, err
		}
		signature, err := keys.sign(message, false)
		if err != nil {
			return nil, err
		}
		if err := answers[level].Check(signature); err != nil {
			return nil, err
		}
		if op == kernel.Keygen {
			return func() error {
				_, err := rand.Read(seed)
				keys.generate(seed)
				return err
			}, nil
		}
		return keyops.Signer{
			Sign:   func(message []byte) ([]byte, error) { return keys.sign(message, true) },
			Verify: keys.verify,
		}.Open(op, message, signature)
	}
}

func ownKeyPair(level int, features isa.Set, seed []byte) (keyPair, error) {
	g := newGenerator(level, features)
	public, private := g.generate(seed)
	v, err := newVerifier(level, features, public)
	if err != nil {
		return keyPair{}, err
	}
	s, random := newSigner(level, features, private), make([]byte, seedSize)
	return keyPair{
		generate: func(seed []byte) { g.generate(seed) },
		sign: func(message []byte, randomised bool) ([]byte, error) {
			if !randomised {
				clear(random)
			} else if _, err := rand.Read(random); err != nil {
				return nil, err
			}
			return s.sign(message, random), nil
		},
		verify: v.verify,
	}, nil
}

// circlKeyPair decodes the public key for every signature, since a decoded one keeps its matrix. circl
// then hashes the key again too, which OpenSSL does only once.
func circlKeyPair(level int, seed []byte) (keyPair, error) {
	scheme, signTo := circlScheme(level)
	public, private := scheme.DeriveKey(seed)
	encoding, err := public.MarshalBinary()
	signature := make([]byte, scheme.SignatureSize())
	return keyPair{
		generate: func(seed []byte) { scheme.DeriveKey(seed) },
		sign: func(message []byte, randomised bool) ([]byte, error) {
			return signature, signTo(private, message, randomised, signature)
		},
		verify: func(message, signature []byte) bool {
			key, err := scheme.UnmarshalBinaryPublicKey(encoding)
			return err == nil && scheme.Verify(key, message, signature, nil)
		},
	}, err
}

// circlSign is what a sign.Scheme lacks: randomised signing.
type circlSign func(key sign.PrivateKey, message []byte, randomised bool, signature []byte) error

func circlScheme(level int) (sign.Scheme, circlSign) {
	switch level {
	case 44:
		return mldsa44.Scheme(), withoutContext(mldsa44.SignTo)
	case 65:
		return mldsa65.Scheme(), withoutContext(mldsa65.SignTo)
	default:
		return mldsa87.Scheme(), withoutContext(mldsa87.SignTo)
	}
}

func withoutContext[Key sign.PrivateKey](signTo func(key Key, message, context []byte, randomised bool, signature []byte) error) circlSign {
	return func(key sign.PrivateKey, message []byte, randomised bool, signature []byte) error {
		return signTo(key.(Key), message, nil, randomised, signature)
	}
}
