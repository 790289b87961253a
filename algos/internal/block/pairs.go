package block

import "encoding/binary"

// Portable Go runs blocks two at a time, so that the lookups of one overlap those of the other. A lone last
// block is paired with itself.

// Pairs64 makes Blocks of a function of two 8-byte blocks, read as big-endian words.
type Pairs64 func(a, b uint64) (uint64, uint64)

// Crypt implements kernel.Cipher.
func (permute Pairs64) Crypt(dst, src []byte) {
	for len(src) >= 8 {
		second := min(8, len(src)-8)
		a, b := permute(binary.BigEndian.Uint64(src), binary.BigEndian.Uint64(src[second:]))
		binary.BigEndian.PutUint64(dst, a)
		binary.BigEndian.PutUint64(dst[second:], b)
		dst, src = dst[second+8:], src[second+8:]
	}
}

// Pairs128 makes Blocks of a function of two 16-byte blocks.
type Pairs128 func(a, b Halves) (Halves, Halves)

// Crypt implements kernel.Cipher.
func (permute Pairs128) Crypt(dst, src []byte) {
	for len(src) >= 16 {
		second := min(16, len(src)-16)
		a, b := permute(Load(src), Load(src[second:]))
		a.Store(dst)
		b.Store(dst[second:])
		dst, src = dst[second+16:], src[second+16:]
	}
}
