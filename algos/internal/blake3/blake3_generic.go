package blake3

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The sections are those of "BLAKE3: one function, fast everywhere".

const (
	blockSize      = 64
	blocksPerChunk = 16
	deepest        = 54 // levels of the tree over 2^64 bytes
)

// The flags of section 2.2.
const (
	chunkStart = 1 << iota
	chunkEnd
	parent
	root
)

type chainingValue = [8]uint32

var iv = chainingValue{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}

type digest struct {
	prefix []byte
	// block holds back up to a whole block, since the last is compressed differently. It is zero past held.
	block  [blockSize]byte
	held   int
	blocks uint64        // compressed so far
	chain  chainingValue // of the chunk in progress
	// subtrees has a finished subtree for each bit that is set in the count of finished chunks.
	subtrees [deepest]chainingValue
}

func (d *digest) SetPrefix(block []byte) {
	d.prefix = slices.Clone(block)
	d.reset()
}

func (d *digest) reset() {
	d.block, d.blocks, d.chain = [blockSize]byte{}, 0, iv
	d.held = copy(d.block[:], d.prefix)
}

func (d *digest) Absorb(part []byte) {
	for len(part) > 0 {
		if d.held == blockSize {
			d.advance()
		}
		n := copy(d.block[d.held:], part)
		d.held += n
		part = part[n:]
	}
}

// advance compresses a full block that is not the last, and merges the subtrees that it completes.
func (d *digest) advance() {
	if d.blocks%blocksPerChunk < blocksPerChunk-1 {
		d.compressBlock(0)
	} else {
		d.compressBlock(chunkEnd)
		levels := bits.TrailingZeros64(^(d.blocks / blocksPerChunk))
		for level := range levels {
			d.merge(level, 0)
		}
		d.subtrees[levels], d.chain = d.chain, iv
	}
	d.block, d.held = [blockSize]byte{}, 0
	d.blocks++
}

func (d *digest) Finish(out, last []byte) {
	d.Absorb(last)
	waiting := d.blocks / blocksPerChunk
	d.compressBlock(chunkEnd | rootIfNone(waiting))
	for waiting != 0 {
		level := bits.TrailingZeros64(waiting)
		waiting &^= 1 << level
		d.merge(level, rootIfNone(waiting))
	}
	for i, word := range d.chain {
		binary.LittleEndian.PutUint32(out[4*i:], word)
	}
	d.reset()
}

func rootIfNone(subtrees uint64) uint32 {
	if subtrees == 0 {
		return root
	}
	return 0
}

// compressBlock takes the held block into its chunk (section 2.4).
func (d *digest) compressBlock(flags uint32) {
	if d.blocks%blocksPerChunk == 0 {
		flags |= chunkStart
	}
	var m [16]uint32
	for i := range m {
		m[i] = binary.LittleEndian.Uint32(d.block[4*i:])
	}
	compress(&d.chain, &m, d.blocks/blocksPerChunk, uint32(d.held), flags)
}

// merge replaces chain with the parent of a finished subtree and itself (section 2.5).
func (d *digest) merge(level int, flags uint32) {
	var m [16]uint32
	copy(m[:8], d.subtrees[level][:])
	copy(m[8:], d.chain[:])
	d.chain = iv
	compress(&d.chain, &m, 0, blockSize, parent|flags)
}

// compress is the function of section 2.2, cut to a chaining value. It overwrites m.
func compress(h *chainingValue, m *[16]uint32, counter uint64, length, flags uint32) {
	v0, v1, v2, v3, v4, v5, v6, v7 := h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7]
	v8, v9, v10, v11 := iv[0], iv[1], iv[2], iv[3]
	v12, v13, v14, v15 := uint32(counter), uint32(counter>>32), length, flags
	for range 7 {
		v0, v4, v8, v12 = g(v0, v4, v8, v12, m[0], m[1])
		v1, v5, v9, v13 = g(v1, v5, v9, v13, m[2], m[3])
		v2, v6, v10, v14 = g(v2, v6, v10, v14, m[4], m[5])
		v3, v7, v11, v15 = g(v3, v7, v11, v15, m[6], m[7])
		v0, v5, v10, v15 = g(v0, v5, v10, v15, m[8], m[9])
		v1, v6, v11, v12 = g(v1, v6, v11, v12, m[10], m[11])
		v2, v7, v8, v13 = g(v2, v7, v8, v13, m[12], m[13])
		v3, v4, v9, v14 = g(v3, v4, v9, v14, m[14], m[15])
		// The permutation of the message's words is two cycles of eight.
		m[0], m[2], m[3], m[10], m[12], m[9], m[11], m[5] = m[2], m[3], m[10], m[12], m[9], m[11], m[5], m[0]
		m[1], m[6], m[4], m[7], m[13], m[14], m[15], m[8] = m[6], m[4], m[7], m[13], m[14], m[15], m[8], m[1]
	}
	*h = chainingValue{v0 ^ v8, v1 ^ v9, v2 ^ v10, v3 ^ v11, v4 ^ v12, v5 ^ v13, v6 ^ v14, v7 ^ v15}
}

func g(a, b, c, d, first, second uint32) (_, _, _, _ uint32) {
	a += first + b
	d = bits.RotateLeft32(d^a, -16)
	c += d
	b = bits.RotateLeft32(b^c, -12)
	a += second + b
	d = bits.RotateLeft32(d^a, -8)
	c += d
	return a, bits.RotateLeft32(b^c, -7), c, d
}
