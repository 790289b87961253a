// Package xdh derives a shared secret from fixed keys with X25519 and X448 (RFC 7748).
package xdh

import (
	"crypto/ecdh"
	"slices"

	"github.com/cloudflare/circl/dh/x448"

	"sslspeed/algos/internal/curve25519"
	"sslspeed/algos/internal/curve448"
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
)

const (
	x25519Secret keyops.Answer = "f6921682a6aa4923829cc77a98a718a7841e341616f76716fe78aea6e620d41a"
	x448Secret   keyops.Answer = "637cc22b8777a929000a714c201fdc98f42298507b39368b8fe33d0456f2bf8f"
)

// X25519Kernels lists the kernels for X25519.
func X25519Kernels() []kernel.Kernel[kernel.NewOperation] {
	return append(own(curve25519.Kernels(), curve25519.Size, x25519Secret), kernel.NewStandard[kernel.NewOperation](standardX25519, 0))
}

// X448Kernels lists the kernels for X448.
func X448Kernels() []kernel.Kernel[kernel.NewOperation] {
	ours := own(curve448.Kernels(), curve448.Size, x448Secret)
	return slices.Insert(ours, len(ours)-1, keyops.Circl(circlX448, 0)) // it beats our portable code
}

func standardKey(input keyops.Input) *ecdh.PrivateKey {
	return kernel.Must(ecdh.X25519().NewPrivateKey(input.Bytes(curve25519.Size)))
}

func own(curves []kernel.Kernel[func() edwards.Curve], size int, answer keyops.Answer) []kernel.Kernel[kernel.NewOperation] {
	return kernel.Map(curves, func(newCurve func() edwards.Curve) kernel.NewOperation {
		return func(op kernel.Operation) (func() error, error) {
			curve, key, peer, secret := newCurve(), keyops.Key.Bytes(size), make([]byte, size), make([]byte, size)
			curve.PublicKey(peer, keyops.Peer.Bytes(size))
			return keyops.Agreement(op, func() ([]byte, error) { return secret, curve.Agree(secret, key, peer) }, answer)
		}
	})
}

func standardX25519(op kernel.Operation) (func() error, error) {
	key, peer := standardKey(keyops.Key), standardKey(keyops.Peer).PublicKey()
	return keyops.Agreement(op, func() ([]byte, error) { return key.ECDH(peer) }, x25519Secret)
}

func circlX448(op kernel.Operation) (func() error, error) {
	var peer, secret x448.Key
	x448.KeyGen(&peer, (*x448.Key)(keyops.Peer.Bytes(x448.Size)))
	key := (*x448.Key)(keyops.Key.Bytes(x448.Size))
	return keyops.Agreement(op, func() ([]byte, error) {
		if !x448.Shared(&secret, key, &peer) {
			return nil, keyops.ErrSecret
		}
		return secret[:], nil
	}, x448Secret)
}
