package polynomial

import (
	"math"
	"math/big"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Ring is the polynomials modulo X²⁵⁶ + 1 and the prime Q.
//
// Both transforms stop at pieces of 32 bits: a pair of ML-KEM's coefficients, or one of ML-DSA's. So
// they are the same network over those words, and differ only in the multiplication.
type Ring struct {
	Lane
	Q, Root int // the standard's q and ζ
}

func (r Ring) words() int { return r.Vectors() * wordsInVector }

// Power returns xⁿ modulo Q. n may be negative.
func (r Ring) Power(x, n int) int {
	return int(new(big.Int).Exp(big.NewInt(int64(x)), big.NewInt(int64(n)), big.NewInt(int64(r.Q))).Int64())
}

// Reversed returns i with its bits in the opposite order, as an exponent of the root.
func (r Ring) Reversed(i int) int { return int(bits.Reverse8(uint8(i))) * r.words() / degree }

// Montgomery returns 2 to the power of a lane's bits, modulo Q, and Q's inverse modulo that power.
func (r Ring) Montgomery() (radix, inverse int) {
	power := 1 << (8 * r.Lane)
	return power % r.Q, int(new(big.Int).ModInverse(big.NewInt(int64(r.Q)), big.NewInt(int64(power))).Int64())
}

// Barrett returns a constant's residue nearest zero, and that as a fixed-point fraction of Q.
func (r Ring) Barrett(constant int) (value, fraction int) {
	value = (constant+r.Q/2)%r.Q - r.Q/2
	one := float64(1 << 32)
	if r.Lane == Short {
		one = 1 << 15
	}
	return value, int(math.Round(float64(value) * one / float64(r.Q)))
}

// Factor is a vector of constants as Barrett returns them. Words need the fractions at odd places
// moved down to the even ones, too.
type Factor struct{ Value, Fraction, OddFraction Op }

// Multiply multiplies x by constants. The fraction gives the quotient, so that only the low half of
// each product is needed (Barrett's method, as Shoup applied it to transforms).
func (r Ring) Multiply(x VecVirtual, by Factor, q VecVirtual) {
	quotient := YMM()
	if r.Lane == Short {
		VPMULHRSW(by.Fraction, x, quotient)
	} else {
		odd := YMM()
		VMOVSHDUP(x, odd)
		VPMULDQ(by.Fraction, x, quotient)
		VPMULDQ(by.OddFraction, odd, odd)
		VMOVSHDUP(quotient, quotient)
		VPBLENDD(U8(0xaa), odd, quotient, quotient)
	}
	low := r.pick(VPMULLW, VPMULLD)
	low(by.Value, x, x)
	low(q, quotient, quotient)
	r.pick(VPSUBW, VPSUBD)(quotient, x, x)
}

// productBound bounds what Multiply makes of a number within the given bound. Both are in units of Q.
// The quotient is rounded for shorts and cut off for words, and the fraction errs by half a unit.
func (r Ring) productBound(bound float64) float64 {
	if r.Lane == Short {
		return 0.5 + bound*float64(r.Q)/(1<<16)
	}
	return 1 + bound*float64(r.Q)/(1<<33)
}

// limit is the bound, in units of Q, at which a lane overflows.
func (r Ring) limit() float64 { return float64(int(1)<<(8*r.Lane-1)) / float64(r.Q) }
