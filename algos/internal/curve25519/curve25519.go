// Package curve25519 is the constants and the arithmetic of X25519 and Ed25519, for package edwards.
package curve25519

import (
	"bytes"
	"math/big"
	"unsafe"

	"sslspeed/algos/internal/comb"
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sha512"
)

// Size is the bytes in a key, a seed or a shared secret.
const Size = 32

// Kernels lists the ways to set up the curve, best first.
func Kernels() []kernel.Kernel[func() edwards.Curve] {
	return append(assembly(), kernel.NewPortable(func() edwards.Curve { return withLimbs(edwards.PortableLimbs(spec()), 0) }))
}

// spec is from RFC 7748, section 4.1, and RFC 8032, section 5.1.
func spec() edwards.Spec[element] {
	prime := new(big.Int).Lsh(big.NewInt(1), 255)
	order, _ := new(big.Int).SetString("27742317777372353535851937790883648493", 10)
	return edwards.Spec[element]{
		Field: edwards.Field[element]{Add: add, Sub: sub, Mul: mul, Square: square, MulAddSmall: mulAddSmall},
		Prime: prime.Sub(prime, big.NewInt(19)), Order: order.SetBit(order, 252, 1), Cofactor: 8,
		A24: (486662 + 2) / 4, A: -1, D: big.NewRat(-121665, 121666),
		Base: append([]byte{0x58}, bytes.Repeat([]byte{0x66}, Size-1)...), // y = 4/5
		NewHash: func(features isa.Set) func(out, input []byte) {
			return kernel.Best(sha512.Kernels(2*Size), features)().Finish
		},
	}
}

// withLimbs sets up the curve with this code, and with package comb's faster look-up.
func withLimbs(code edwards.Limbs[element], features isa.Set) *edwards.Implementation[element] {
	const entryWords = 12
	code.Pick = func(q *edwards.Affine[element], row []edwards.Affine[element], index uint8) {
		comb.Select(unsafe.Slice(&q[0][0], entryWords), unsafe.Slice(&row[0][0][0], entryWords*len(row)), index, features)
	}
	c := edwards.New(spec(), features)
	c.UseLimbs(code)
	return c
}
