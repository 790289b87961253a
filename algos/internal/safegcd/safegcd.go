// Package safegcd divides modulo an odd number in constant time, by the divsteps of Bernstein and
// Yang, "Fast constant-time gcd computation and modular inversion" (2019), sections 8, 9 and 11.
//
// A divstep takes (δ, f, g), with f odd, to
//
//	(1 - δ, g, (g - f)/2)            if δ > 0 and g is odd,
//	(1 + δ, f, (g + (g mod 2)·f)/2)  otherwise.
//
// From f = m and g = x, enough steps end with g = 0 and f = ±gcd(m, x). Each is linear, so n of them
// multiply the column (f, g) by T/2ⁿ, where T is an integer matrix that depends only on δ and the
// low n bits of f and g. In each row of T the magnitudes add up to at most 2ⁿ. If the top row is
// (u, v) at the end, then u·m + v·x = ±2ⁿ, and so
//
//	1/x = ±v/2ⁿ (mod m).
//
// We find v as an exact integer, with no modular arithmetic and no division on the way. The column
//
//	(F, G) = (4m, 4x + 1)
//
// is multiplied by the matrix of each batch of steps. By linearity, after n steps F is 2ⁿ⁺²·f + v,
// and G is the like for the bottom row. As |v| ≤ 2ⁿ, rounding F/2ⁿ⁺² gives the f that the next batch
// needs. Higher bits never affect lower ones, so F and G have a fixed length and simply wrap around.
// At the end one Montgomery product both multiplies v by the dividend and divides it by 2ⁿ.
package safegcd

import (
	"math/big"
	"math/bits"

	"sslspeed/algos/internal/isa"
)

const (
	// batchSteps leaves a matrix's entries room in a signed word.
	batchSteps = 60
	// gapBits lie between v and f in F: one for v's sign, and one because v can be 2ⁿ itself.
	gapBits = 2
	// Divide has room on its stack for a modulus of maxWords, whose column takes maxColumn.
	maxWords  = 9
	maxColumn = 23
)

// column holds F and G side by side, in little-endian words of two's complement.
type column = [][2]uint64

// Modulus is an odd number. Goroutines may share one.
type Modulus struct {
	words      []uint64
	negInverse uint64 // of the modulus, modulo 2^64
	batches    int
	// The column starts shifted left by padBits, so that 2ⁿ becomes a whole number of words, vWords.
	padBits  uint
	vWords   int
	features isa.Set
}

// New prepares for division on a processor with these features.
func New(odd *big.Int, features isa.Set) *Modulus {
	// Starting δ at 1/2, not the paper's 1, takes fewer steps. The idea and the bound are Pieter Wuille's.
	steps := (45907*odd.BitLen() + 26313) / 19929
	radix := new(big.Int).Lsh(big.NewInt(1), 64)
	m := &Modulus{
		negInverse: -new(big.Int).ModInverse(odd, radix).Uint64(),
		batches:    steps/batchSteps + 1,
		features:   features,
	}
	m.vWords = (m.batches*batchSteps + 63) / 64
	m.padBits = uint(64*m.vWords - m.batches*batchSteps)
	for rest := new(big.Int).Set(odd); rest.Sign() > 0; {
		word := new(big.Int)
		rest.DivMod(rest, radix, word)
		m.words = append(m.words, word.Uint64())
	}
	return m
}

// Divide sets quotient to dividend/divisor, or to zero if the divisor is zero. All three are reduced
// numbers in little-endian words, and may overlap. The modulus is a prime of at most 576 bits.
func (m *Modulus) Divide(quotient, dividend, divisor []uint64) {
	var (
		fg   [maxColumn][2]uint64
		room [3 * maxWords]uint64
	)
	m.divide(fg[:m.vWords+1], room[:], quotient, dividend, divisor)
}

// divide needs a column of zeros, and room for three numbers.
func (m *Modulus) divide(fg column, room, quotient, dividend, divisor []uint64) {
	n, shift := len(m.words), m.padBits+gapBits
	fg[0][1] = 1 << m.padBits
	for i, word := range m.words {
		for side, x := range [2]uint64{word, divisor[i]} {
			fg[i][side] |= x << shift
			fg[i+1][side] = x >> (64 - shift)
		}
	}
	m.runBatches(fg)

	// F's last word holds f above the gap, and in the gap the whole part of v/2ⁿ: -1, 0 or 1.
	last := int64(fg[m.vWords][0])
	whole := last << (64 - gapBits) >> (64 - gapBits)
	fNegative := uint64((last - whole) << (62 - gapBits) >> 63)

	// The quotient is the dividend, given f's sign, times the fraction and the whole part.
	signed, extra, sum := room[:n], room[n:2*n], room[2*n:3*n]
	m.negateIf(signed, dividend, fNegative)
	m.negateIf(extra, signed, uint64(whole>>63))
	overflow := m.timesFraction(sum, signed, fg[:m.vWords])
	var carry uint64
	for i := range sum {
		sum[i], carry = bits.Add64(sum[i], extra[i]&-uint64(whole&1), carry)
	}
	overflow = m.subtractIfAbove(sum, extra, overflow+carry)
	m.subtractIfAbove(sum, extra, overflow)
	clear(quotient[copy(quotient, sum):])
}

// negateIf sets z to m - x if the mask is all ones, and to x if it is zero.
func (m *Modulus) negateIf(z, x []uint64, mask uint64) {
	var opposite, borrow uint64
	for i, word := range m.words {
		opposite, borrow = bits.Sub64(word, x[i], borrow)
		z[i] = x[i] ^ (x[i]^opposite)&mask
	}
}

// subtractIfAbove takes m from z, which has an extra top word, unless z is the smaller.
func (m *Modulus) subtractIfAbove(z, room []uint64, top uint64) (newTop uint64) {
	var borrow uint64
	for i, word := range m.words {
		room[i], borrow = bits.Sub64(z[i], word, borrow)
	}
	newTop, borrow = bits.Sub64(top, 0, borrow)
	for i := range z {
		z[i] = room[i] ^ (room[i]^z[i])&-borrow
	}
	return newTop + borrow
}

// Inverter inverts modulo an odd number of any length. It belongs to one goroutine.
type Inverter struct {
	modulus   *Modulus
	fg        column
	room, one []uint64
}

// NewInverter prepares for inversion on a processor with these features.
func NewInverter(odd *big.Int, features isa.Set) *Inverter {
	m := New(odd, features)
	n := len(m.words)
	v := &Inverter{modulus: m, fg: make(column, m.vWords+1), room: make([]uint64, 3*n), one: make([]uint64, n)}
	v.one[0] = 1
	return v
}

// Words returns the length of the numbers that Invert takes.
func (v *Inverter) Words() int { return len(v.one) }

// Invert replaces x, which is reduced, with its inverse, or with any number if it has none.
func (v *Inverter) Invert(x []uint64) {
	clear(v.fg)
	v.modulus.divide(v.fg, v.room, x, v.one, x)
}
