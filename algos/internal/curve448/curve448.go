// Package curve448 is the constants and the arithmetic of X448 and Ed448, for package edwards.
package curve448

import (
	"encoding/hex"
	"math/big"

	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sha3"
)

// Size is the bytes in an X448 key or shared secret. An Ed448 key or seed has one more.
const Size = 56

// Kernels lists the ways to set up the curve, best first.
func Kernels() []kernel.Kernel[func() edwards.Curve] {
	return append(assembly(), kernel.NewPortable(func() edwards.Curve { return edwards.New(spec(), 0) }))
}

// spec is from RFC 7748, section 4.2, and RFC 8032, section 5.2.
func spec() edwards.Spec[element] {
	power := func(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }
	prime := power(448)
	prime.Sub(prime, power(224)).Sub(prime, power(0))
	order, _ := new(big.Int).SetString("13818066809895115352007386748515426880336692474882178609894547503885", 10)
	return edwards.Spec[element]{
		Field: edwards.Field[element]{Add: add, Sub: sub, Mul: mul, Square: func(z, x *element) { mul(z, x, x) }, MulAddSmall: mulAddSmall},
		Prime: prime, Order: order.Sub(power(446), order), Cofactor: 4,
		A24: (156326 + 2) / 4, A: 1, D: big.NewRat(-39081, 1),
		Base: kernel.Must(hex.DecodeString(
			"14fa30f25b790898adc8d74e2c13bdfdc4397ce61cffd33ad7c2a0051e9c78874098a36c7373ea4b62c7c9563720768824bcb66e71463f6900")),
		NewHash: func(features isa.Set) func(out, input []byte) {
			keccak := sha3.NewKeccak(features)
			return func(out, input []byte) { keccak.Sum(sha3.SHAKE256, out, input) }
		},
		Domain: "SigEd448\x00\x00", // no prehash, and an empty context
	}
}
