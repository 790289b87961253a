package weierstrass

import (
	"encoding/binary"
	"math/big"
	"math/bits"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/safegcd"
)

const (
	maxLimbs = 9
	// shortLimbs is as far as additions go in all but the largest fields.
	shortLimbs = 6
)

// element is a number in little-endian limbs. The smaller curves leave the top ones at zero.
type element = [maxLimbs]uint64

// field is constant-time Montgomery arithmetic modulo a prime: the curve's own, or its group's order.
// Operands and results are fully reduced, and may overlap.
type field struct {
	prime      element
	negInverse uint64  // of the prime, modulo 2^64
	one, rr    element // the Montgomery radix, and its square
	limbs      int
	divider    *safegcd.Modulus
}

func newField(prime *big.Int, features isa.Set) field {
	limbs, word := (prime.BitLen()+63)/64, new(big.Int).Lsh(big.NewInt(1), 64)
	radixTo := func(power int) element { return fromBig(new(big.Int).Exp(word, big.NewInt(int64(power*limbs)), prime)) }
	return field{
		prime:      fromBig(prime),
		negInverse: -new(big.Int).ModInverse(prime, word).Uint64(),
		one:        radixTo(1),
		rr:         radixTo(2),
		limbs:      limbs,
		divider:    safegcd.New(prime, features),
	}
}

func fromBig(x *big.Int) element { return fromBytes(x.Bytes()) }

func fromBytes(bigEndian []byte) (x element) {
	var padded [8 * maxLimbs]byte
	copy(padded[len(padded)-len(bigEndian):], bigEndian)
	for i := range x {
		x[i] = binary.BigEndian.Uint64(padded[len(padded)-8*(i+1):])
	}
	return x
}

func toBytes(x *element) (bigEndian [8 * maxLimbs]byte) {
	for i, limb := range x {
		binary.BigEndian.PutUint64(bigEndian[len(bigEndian)-8*(i+1):], limb)
	}
	return bigEndian
}

// bitsAt returns the 64 bits that start at a place.
func bitsAt(limbs []uint64, place uint) uint64 {
	return limbs[place/64]>>(place%64) | limbs[place/64+1]<<1<<(63-place%64)
}

// zeroMask is all ones if x is zero, and zero otherwise.
func zeroMask(x *element) uint64 {
	_, borrow := bits.Sub64(x[0]|x[1]|x[2]|x[3]|x[4]|x[5]|x[6]|x[7]|x[8], 1, 0)
	return -borrow
}

func isZero(x *element) bool { return zeroMask(x) != 0 }

// choose sets z to x if the mask is all ones.
func (f *field) choose(z, x *element, mask uint64) {
	for i := range z[:f.limbs] {
		z[i] ^= (z[i] ^ x[i]) & mask
	}
}

func (f *field) subtract(z, x, y *element) (borrow uint64) {
	z[0], borrow = bits.Sub64(x[0], y[0], 0)
	z[1], borrow = bits.Sub64(x[1], y[1], borrow)
	z[2], borrow = bits.Sub64(x[2], y[2], borrow)
	z[3], borrow = bits.Sub64(x[3], y[3], borrow)
	z[4], borrow = bits.Sub64(x[4], y[4], borrow)
	z[5], borrow = bits.Sub64(x[5], y[5], borrow)
	for i := shortLimbs; i < f.limbs; i++ {
		z[i], borrow = bits.Sub64(x[i], y[i], borrow)
	}
	return borrow
}

// addMasked sets z to x, plus y if the mask is all ones.
func (f *field) addMasked(z, x, y *element, mask uint64) (carry uint64) {
	y0, y1, y2, y3, y4, y5 := y[0]&mask, y[1]&mask, y[2]&mask, y[3]&mask, y[4]&mask, y[5]&mask
	z[0], carry = bits.Add64(x[0], y0, 0)
	z[1], carry = bits.Add64(x[1], y1, carry)
	z[2], carry = bits.Add64(x[2], y2, carry)
	z[3], carry = bits.Add64(x[3], y3, carry)
	z[4], carry = bits.Add64(x[4], y4, carry)
	z[5], carry = bits.Add64(x[5], y5, carry)
	for i := shortLimbs; i < f.limbs; i++ {
		z[i], carry = bits.Add64(x[i], y[i]&mask, carry)
	}
	return carry
}

func (f *field) isReduced(x *element) bool { return f.subtract(new(element), x, &f.prime) == 1 }

// reduceOnce reduces z, which with its carry is below twice the prime.
func (f *field) reduceOnce(z *element, carry uint64) {
	f.addMasked(z, z, &f.prime, carry-f.subtract(z, z, &f.prime))
}

func (f *field) add(z, x, y *element) { f.reduceOnce(z, f.addMasked(z, x, y, ^uint64(0))) }

func (f *field) sub(z, x, y *element) { f.addMasked(z, z, &f.prime, -f.subtract(z, x, y)) }

func (f *field) halve(z, x *element) {
	carry := f.addMasked(z, x, &f.prime, -(x[0] & 1))
	for i := max(f.limbs, shortLimbs) - 1; i >= 0; i-- {
		z[i], carry = z[i]>>1|carry<<63, z[i]
	}
}

// divide sets z to x/y. The radix cancels: z is plain if x and y are both in Montgomery form.
func (f *field) divide(z, x, y *element) { f.divider.Divide(z[:], x[:], y[:]) }

// mul sets z to x·y over the radix.
func (f *field) mul(z, x, y *element) {
	switch f.limbs {
	case 4:
		f.mul4(z, x, y)
	case 6:
		f.mul6(z, x, y)
	default:
		f.mulLong(z, x, y)
	}
}
