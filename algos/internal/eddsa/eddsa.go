// Package eddsa signs and verifies 20 bytes with Ed25519 and Ed448 (RFC 8032).
package eddsa

import (
	"crypto/ed25519"
	"slices"

	"github.com/cloudflare/circl/sign/ed448"

	"sslspeed/algos/internal/curve25519"
	"sslspeed/algos/internal/curve448"
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
)

const messageSize = 20

type scheme struct {
	seedSize  int
	signature keyops.Answer
}

var (
	scheme25519 = scheme{ed25519.SeedSize, "6c56b2dcb75d1838dd017ce90ecd29bf2af27893009ececaeb77b8bba719df51"}
	scheme448   = scheme{ed448.SeedSize, "017f56c208e0d43e25ecf2229c19b85137aae39accf4426b1b626d5c7a76b83a"}
)

// Ed25519Kernels lists the kernels for Ed25519.
func Ed25519Kernels() []kernel.Kernel[kernel.NewOperation] {
	return append(scheme25519.own(curve25519.Kernels()), kernel.NewStandard(scheme25519.opener(standardEd25519), 0))
}

// Ed448Kernels lists the kernels for Ed448.
func Ed448Kernels() []kernel.Kernel[kernel.NewOperation] {
	ours := scheme448.own(curve448.Kernels())
	return slices.Insert(ours, len(ours)-1, keyops.Circl(scheme448.opener(circlEd448), 0)) // it beats our portable code
}

func (s scheme) own(curves []kernel.Kernel[func() edwards.Curve]) []kernel.Kernel[kernel.NewOperation] {
	return kernel.Map(curves, func(newCurve func() edwards.Curve) kernel.NewOperation {
		return s.opener(func(seed []byte) keyops.Signer {
			curve := newCurve()
			key, room := curve.NewKey(seed), make([]byte, 0, 2*len(seed))
			return keyops.Signer{
				Sign:   func(message []byte) ([]byte, error) { return key.Sign(room, message), nil },
				Verify: func(message, signature []byte) bool { return curve.Verify(key.Public, message, signature) },
			}
		})
	})
}

func (s scheme) opener(newSigner func(seed []byte) keyops.Signer) kernel.NewOperation {
	return func(op kernel.Operation) (func() error, error) {
		signer, message := newSigner(keyops.Key.Bytes(s.seedSize)), keyops.Message.Bytes(messageSize)
		signature, err := signer.Sign(message)
		if err != nil {
			return nil, err
		}
		if err := s.signature.Check(signature); err != nil {
			return nil, err
		}
		return signer.Open(op, message, signature)
	}
}

func standardEd25519(seed []byte) keyops.Signer {
	private := ed25519.NewKeyFromSeed(seed)
	public := private.Public().(ed25519.PublicKey)
	return keyops.Signer{
		Sign:   func(message []byte) ([]byte, error) { return ed25519.Sign(private, message), nil },
		Verify: func(message, signature []byte) bool { return ed25519.Verify(public, message, signature) },
	}
}

func circlEd448(seed []byte) keyops.Signer {
	private := ed448.NewKeyFromSeed(seed)
	public := private.Public().(ed448.PublicKey)
	return keyops.Signer{
		Sign:   func(message []byte) ([]byte, error) { return ed448.Sign(private, message, ""), nil },
		Verify: func(message, signature []byte) bool { return ed448.Verify(public, message, signature, "") },
	}
}
