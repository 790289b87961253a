package block

import "encoding/binary"

// Halves is a 16-byte block as two big-endian words.
type Halves struct{ Left, Right uint64 }

// Load reads a block.
func Load(src []byte) Halves {
	return Halves{binary.BigEndian.Uint64(src), binary.BigEndian.Uint64(src[8:])}
}

// Store writes the block.
func (h Halves) Store(dst []byte) {
	binary.BigEndian.PutUint64(dst, h.Left)
	binary.BigEndian.PutUint64(dst[8:], h.Right)
}

// Words gives the block's four big-endian words.
func (h Halves) Words() (a, b, c, d uint32) {
	return uint32(h.Left >> 32), uint32(h.Left), uint32(h.Right >> 32), uint32(h.Right)
}

// FromWords undoes Words.
func FromWords(a, b, c, d uint32) Halves {
	return Halves{uint64(a)<<32 | uint64(b), uint64(c)<<32 | uint64(d)}
}

// Xor combines two blocks.
func (h Halves) Xor(other Halves) Halves { return Halves{h.Left ^ other.Left, h.Right ^ other.Right} }

// RotateLeft rotates the whole block by n bits, which must not be negative.
func (h Halves) RotateLeft(n int) Halves {
	if n%128 >= 64 {
		h.Left, h.Right = h.Right, h.Left
	}
	n %= 64
	return Halves{h.Left<<n | h.Right>>(64-n), h.Right<<n | h.Left>>(64-n)}
}

// load reads a block of the cipher's size. One of 8 bytes is the right half.
func (p *parts) load(src []byte) Halves {
	if p.size == 8 {
		return Halves{Right: binary.BigEndian.Uint64(src)}
	}
	return Load(src)
}

func (p *parts) store(dst []byte, h Halves) {
	if p.size == 16 {
		binary.BigEndian.PutUint64(dst, h.Left)
	}
	binary.BigEndian.PutUint64(dst[p.size-8:], h.Right)
}
