package edwards

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"unsafe"

	"sslspeed/algos/internal/safegcd"
)

// Element is a number modulo the prime, in little-endian words. It need not be reduced.
type Element interface{ [4]uint64 | [7]uint64 }

// Field is portable arithmetic in constant time. A result may be an operand too. Products are tight,
// which means close enough to reduced that Add takes two, and Sub one as its y.
type Field[E Element] struct {
	Add, Sub, Mul func(z, x, y *E)
	Square        func(z, x *E)
	// MulAddSmall sets z to the tight x·small + y, for a small of at most 24 bits.
	MulAddSmall func(z, x *E, small uint64, y *E)
}

func words[E Element](x *E) []uint64 { return unsafe.Slice(&(*x)[0], len(*x)) }

func small[E Element](value uint64) (x E) {
	x[0] = value
	return x
}

func fromInt[E Element](value *big.Int) (x E) {
	encoded := value.FillBytes(make([]byte, 8*len(x)))
	slices.Reverse(encoded)
	readWords(words(&x), encoded)
	return x
}

// readWords reads as much of a little-endian number as z holds.
func readWords(z []uint64, encoded []byte) {
	for i := range z {
		z[i] = binary.LittleEndian.Uint64(encoded[8*i:])
	}
}

func writeWords(encoded []byte, x []uint64) {
	for i, word := range x {
		binary.LittleEndian.PutUint64(encoded[8*i:], word)
	}
}

// exchange swaps x and y if swap is 1.
func exchange[E Element](x, y *E, swap uint64) {
	for i := range len(*x) {
		difference := ((*x)[i] ^ (*y)[i]) & -swap
		(*x)[i] ^= difference
		(*y)[i] ^= difference
	}
}

// calculator is a Field on tight values, for the code outside the loops. It keeps operands in itself,
// since locals whose addresses went through a func value would be allocated.
type calculator[E Element] struct {
	field   Field[E]
	prime   E
	divider *safegcd.Modulus
	x, y    E
}

func (c *calculator[E]) mul(x, y E) E {
	c.x, c.y = x, y
	c.field.Mul(&c.x, &c.x, &c.y)
	return c.x
}

func (c *calculator[E]) add(x, y E) E {
	c.x, c.y = x, y
	c.field.MulAddSmall(&c.x, &c.x, 1, &c.y)
	return c.x
}

func (c *calculator[E]) sub(x, y E) E {
	c.x, c.y = x, y
	c.field.Sub(&c.x, &c.x, &c.y)
	return c.add(c.x, small[E](0))
}

// canonical returns the least residue.
func (c *calculator[E]) canonical(x E) E {
	var less E
	var borrow uint64
	for i := range len(x) {
		less[i], borrow = bits.Sub64(x[i], c.prime[i], borrow)
	}
	exchange(&less, &x, borrow)
	return less
}

// equal takes variable time.
func (c *calculator[E]) equal(x, y E) bool { return c.canonical(x) == c.canonical(y) }

// divide returns the least residue of x/y, or zero if y is zero.
func (c *calculator[E]) divide(x, y E) E {
	c.x, c.y = c.canonical(x), c.canonical(y)
	c.divider.Divide(words(&c.x), words(&c.x), words(&c.y))
	return c.x
}
