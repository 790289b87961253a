package poly1305

import (
	"encoding/binary"
	"math/bits"
)

// State is the accumulator and the key, in 64-bit limbs. It is an array so that assembly can take it.
type State [8]uint64

// The words of a State. The accumulator is only partly reduced: its top limb is at most 4.
// Working in whole words, with part of r folded beforehand, is an idea of Andy Polyakov's.
const (
	accLow = iota
	accHigh
	accTop
	rLow
	rHigh
	rFolded // rHigh·5/4: clamping makes rHigh a multiple of 4, and 2^130 is 5
	padLow
	padHigh
)

// Start begins a message under a key.
func (s *State) Start(key *[KeySize]byte) {
	s.restart()
	s[rLow] = binary.LittleEndian.Uint64(key[0:]) & 0x0ffffffc0fffffff
	high := binary.LittleEndian.Uint64(key[8:]) & 0x0ffffffc0ffffffc
	s[rHigh], s[rFolded] = high, high+high>>2
	s[padLow] = binary.LittleEndian.Uint64(key[16:])
	s[padHigh] = binary.LittleEndian.Uint64(key[24:])
}

func (s *State) restart() { s[accLow], s[accHigh], s[accTop] = 0, 0, 0 }

// Blocks takes in whole blocks, in portable Go.
func (s *State) Blocks(blocks []byte) { s.absorb(blocks, 1) }

// absorb adds each block, with top as its bit 128, and multiplies by r.
func (s *State) absorb(blocks []byte, top uint64) {
	h0, h1, h2 := s[accLow], s[accHigh], s[accTop]
	for ; len(blocks) >= BlockSize; blocks = blocks[BlockSize:] {
		var carry uint64
		h0, carry = bits.Add64(h0, binary.LittleEndian.Uint64(blocks), 0)
		h1, carry = bits.Add64(h1, binary.LittleEndian.Uint64(blocks[8:]), carry)
		h2, _ = bits.Add64(h2, top, carry)

		over, low := sumOfProducts(h0, s[rLow], h1, s[rFolded])
		upper, middle := sumOfProducts(h0, s[rHigh], h1, s[rLow])
		middle, carry = bits.Add64(middle, over+h2*s[rFolded], 0)
		upper, _ = bits.Add64(upper, h2*s[rLow], carry)

		h0, carry = bits.Add64(low, upper>>2*5, 0)
		h1, carry = bits.Add64(middle, 0, carry)
		h2, _ = bits.Add64(upper&3, 0, carry)
	}
	s[accLow], s[accHigh], s[accTop] = h0, h1, h2
}

func sumOfProducts(a, b, c, d uint64) (high, low uint64) {
	high1, low1 := bits.Mul64(a, b)
	high2, low2 := bits.Mul64(c, d)
	low, carry := bits.Add64(low1, low2, 0)
	high, _ = bits.Add64(high1, high2, carry)
	return high, low
}

// Tag reduces the accumulator fully, in constant time, and adds the pad.
func (s *State) Tag(out *[BlockSize]byte) {
	// The accumulator is at least 2^130 - 5 exactly if adding 5 reaches bit 130.
	_, carry := bits.Add64(s[accLow], 5, 0)
	_, carry = bits.Add64(s[accHigh], 0, carry)
	top, _ := bits.Add64(s[accTop], 0, carry)
	low, carry := bits.Add64(s[accLow], top>>2*5, 0)
	high, _ := bits.Add64(s[accHigh], 0, carry)
	low, carry = bits.Add64(low, s[padLow], 0)
	high, _ = bits.Add64(high, s[padHigh], carry)
	binary.LittleEndian.PutUint64(out[0:], low)
	binary.LittleEndian.PutUint64(out[8:], high)
}
