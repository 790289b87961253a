// Package primes has the primes of the Weierstrass curves, for the generators that have code for each.
package primes

import (
	"crypto/elliptic"
	"math/big"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Prime is a prime with a name for its labels and symbols.
type Prime struct {
	Name string
	*big.Int
}

// The primes.
var (
	P224         = Prime{"p224", elliptic.P224().Params().P}
	P256         = Prime{"p256", elliptic.P256().Params().P}
	P384         = Prime{"p384", elliptic.P384().Params().P}
	P521         = Prime{"p521", elliptic.P521().Params().P}
	SM2          = fromHex("sm2", "fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff")
	Brainpool256 = fromHex("brainpool256", "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377")
	Brainpool384 = fromHex("brainpool384", "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53")
	Brainpool512 = fromHex("brainpool512", "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3")
)

// All lists the primes, the most used first.
var All = []Prime{P256, P384, P521, P224, SM2, Brainpool256, Brainpool384, Brainpool512}

func fromHex(name, digits string) Prime {
	x, _ := new(big.Int).SetString(digits, 16)
	return Prime{name, x}
}

// Switch emits a body for each prime, and picks one by the function's parameter topLimb, which is the
// prime's highest 64-bit limb. Go cannot call through a pointer without moving the operands to the heap.
func Switch(body func(Prime)) {
	Load(Param("topLimb"), RAX)
	for _, p := range All {
		MOVQ(U64(new(big.Int).Rsh(p.Int, uint(p.BitLen()-1)&^63).Uint64()), RDX)
		CMPQ(RAX, RDX)
		JEQ(LabelRef(p.Name))
	}
	UD2()
	for _, p := range All {
		Label(p.Name)
		body(p)
		RET()
	}
}
