// Package comb recodes a secret scalar into signed odd digits, and looks up their multiples of a
// point, in constant time. No digit is zero, so a sum never has to skip a term. The recoding is that of
// Joye and Tunstall, "Exponent recoding and regular exponentiation algorithms" (2009), in the closed form
// of Hamburg's signed binary.
package comb

import "math/bits"

// Digit stands for 2·Index + 1, which is negated if Negate is 1.
type Digit struct{ Index, Negate uint8 }

// Width is the bits in a digit, from 3 to 8.
type Width int

// Entries is the number of odd multiples that a digit can ask for.
func (w Width) Entries() int { return 1 << (w - 1) }

// Digits is the number of digits in a scalar of that many bits.
func (w Width) Digits(bits int) int { return (bits + int(w) - 1) / int(w) }

// Recode fills digits, least significant first, so that they add up to k modulo the odd order.
// Both numbers are at most nine little-endian words, and k is the smaller.
func (w Width) Recode(digits []Digit, k, order []uint64) {
	// Odd digits can only spell an odd number, so an even k becomes -(order - k).
	var odd [10]uint64
	even, borrow := ^k[0]&1, uint64(0)
	for i := range k {
		var opposite uint64
		opposite, borrow = bits.Sub64(order[i], k[i], borrow)
		odd[i] = k[i] ^ (k[i]^opposite)&-even
	}
	// Above the lowest, each bit read as ±1 is worth half its place. A leading +1 makes up the rest.
	end := uint(len(digits)) * uint(w)
	odd[end/64] |= 1 << (end % 64)
	for i := range digits {
		at := uint(i)*uint(w) + 1
		window := odd[at/64]>>(at%64) | odd[at/64+1]<<1<<(63-at%64)
		negative := ^window >> (w - 1) & 1
		digits[i] = Digit{uint8((window ^ -negative) & uint64(w.Entries()-1)), uint8(negative ^ even)}
	}
}

// selectGeneric gathers four words of the entry in each pass, which keeps them in registers.
func selectGeneric(entry, row []uint64, index uint8) {
	for part := 0; part < len(entry); part += 4 {
		var a, b, c, d uint64
		countdown := uint32(index)
		for at := part; at < len(row); at += len(entry) {
			mask, words := uint64((int64(countdown)-1)>>63), (*[4]uint64)(row[at:])
			a, b, c, d = a|words[0]&mask, b|words[1]&mask, c|words[2]&mask, d|words[3]&mask
			countdown--
		}
		*(*[4]uint64)(entry[part:]) = [4]uint64{a, b, c, d}
	}
}
