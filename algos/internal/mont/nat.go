package mont

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

const (
	limbBits  = bits.UintSize
	limbBytes = limbBits / 8
)

// Nat is a natural number, least significant limb first. Its length is public and its value is not.
type Nat []uint

func limbsFor(bits int) int { return (bits + limbBits - 1) / limbBits }

func (z Nat) setInt(x *big.Int) Nat {
	clear(z)
	for i, word := range x.Bits() {
		z[i] = uint(word)
	}
	return z
}

// Set copies x, which is no longer than z.
func (z Nat) Set(x Nat) { clear(z[copy(z, x):]) }

// SetBytes reads a big-endian number that is no longer than z.
func (z Nat) SetBytes(b []byte) {
	i := 0
	for ; len(b) >= limbBytes; i++ {
		last := b[len(b)-limbBytes:]
		if limbBytes == 8 {
			z[i] = uint(binary.BigEndian.Uint64(last))
		} else {
			z[i] = uint(binary.BigEndian.Uint32(last))
		}
		b = b[:len(b)-limbBytes]
	}
	clear(z[i:])
	for _, c := range b {
		z[i] = z[i]<<8 | uint(c)
	}
}

// FillBytes writes the low bytes of z, big-endian, to all of b, which is no longer than z.
func (z Nat) FillBytes(b []byte) {
	i := 0
	for ; len(b) >= limbBytes; i++ {
		last := b[len(b)-limbBytes:]
		if limbBytes == 8 {
			binary.BigEndian.PutUint64(last, uint64(z[i]))
		} else {
			binary.BigEndian.PutUint32(last, uint32(z[i]))
		}
		b = b[:len(b)-limbBytes]
	}
	for j := range b {
		b[len(b)-1-j] = byte(z[i] >> (8 * j))
	}
}

// SetWords reads little-endian 64-bit words, as many as z holds.
func (z Nat) SetWords(words []uint64) {
	clear(z)
	for i := range min(len(z), len(words)*64/limbBits) {
		z[i] = uint(words[i*limbBits/64] >> (i * limbBits % 64))
	}
}

// FillWords writes the low part of z to all of words, little-endian.
func (z Nat) FillWords(words []uint64) {
	clear(words)
	for i := range min(len(z), len(words)*64/limbBits) {
		words[i*limbBits/64] |= uint64(z[i]) << (i * limbBits % 64)
	}
}

// Equal reports whether z is x, which is as long.
func (z Nat) Equal(x Nat) bool {
	var difference uint
	for i := range z {
		difference |= z[i] ^ x[i]
	}
	return difference == 0
}

// IsZero reports whether z is zero.
func (z Nat) IsZero() bool {
	var set uint
	for _, limb := range z {
		set |= limb
	}
	return set == 0
}

// window returns width bits of z, from bit at up. Bits past the end are zero.
func (z Nat) window(at, width int) uint {
	i, shift := at/limbBits, at%limbBits
	if i >= len(z) {
		return 0
	}
	w := z[i] >> shift
	if shift+width > limbBits && i+1 < len(z) {
		w |= z[i+1] << (limbBits - shift)
	}
	return w & (1<<width - 1)
}

// setWindow is the reverse of window, for bits that are zero so far. Bits past the end are dropped.
func (z Nat) setWindow(at int, w uint) {
	i, shift := at/limbBits, at%limbBits
	if i < len(z) {
		z[i] |= w << shift
	}
	if i+1 < len(z) {
		z[i+1] |= w >> (limbBits - shift)
	}
}

// below returns 1 if x < y and 0 if not.
func below(x, y Nat) (borrow uint) {
	for i := range y {
		_, borrow = bits.Sub(x[i], y[i], borrow)
	}
	return borrow
}

// reduceOnce sets z to x mod m, where x has one more bit in carry and is below 2m.
func reduceOnce(z, x Nat, carry uint, m Nat) {
	mask := -(carry | (below(x, m) ^ 1))
	var borrow uint
	for i := range m {
		z[i], borrow = bits.Sub(x[i], m[i]&mask, borrow)
	}
}
