// Package blake2 is what BLAKE2b and BLAKE2s (RFC 7693) share. They differ in the width of a word,
// and in the constants that follow from it.
package blake2

import (
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"sslspeed/algos/internal/kernel"
)

// Word is BLAKE2s's word or BLAKE2b's.
type Word interface{ uint32 | uint64 }

// Compress mixes whole blocks into h. The first block ends at byte count of the message, and final
// is all ones for a message's last block and otherwise zero. The count has 64 bits, where BLAKE2b
// allows 128: no message gets that long.
type Compress[W Word] func(h *[8]W, blocks []byte, count, final uint64)

// wordSize is a constant in each instantiation, so tests of it cost nothing.
func wordSize[W Word]() int { return int(unsafe.Sizeof(W(0))) }

// iv is SHA-512's for BLAKE2b, and its upper halves, which are SHA-256's, for BLAKE2s.
func iv[W Word](i int) W {
	return W([8]uint64{
		0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
		0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
	}[i] >> (64 - 8*wordSize[W]()))
}

// New returns the constructor of the unkeyed, full-length digest over a compression function.
func New[W Word](compress Compress[W]) kernel.NewHash {
	return func() kernel.Hash {
		d := &digest[W]{compress: compress}
		for i := range d.initial {
			d.initial[i] = iv[W](i)
		}
		const fanoutAndDepth = 0x01010000
		d.initial[0] ^= fanoutAndDepth | W(8*wordSize[W]())
		d.h, d.start = d.initial, d.initial
		return d
	}
}

const largestBlock = 128

type digest[W Word] struct {
	// buffer holds back up to a whole block, since the last is compressed differently. It is zero
	// past held.
	buffer            [largestBlock]byte
	h, start, initial [8]W
	held              int
	count             uint64 // bytes compressed
	prefix            []byte
	compress          Compress[W]
}

func (d *digest[W]) SetPrefix(block []byte) {
	d.prefix = append(d.prefix[:0], block...)
	d.start = d.initial
	d.compress(&d.start, d.prefix, uint64(len(block)), 0)
	d.reset()
}

func (d *digest[W]) reset() {
	d.buffer = [largestBlock]byte{}
	d.h, d.held, d.count = d.start, 0, uint64(len(d.prefix))
}

func (d *digest[W]) Absorb(part []byte) {
	blockSize := 16 * wordSize[W]()
	if d.held > 0 {
		n := copy(d.buffer[d.held:blockSize], part)
		d.held += n
		if n == len(part) {
			return
		}
		d.blocks(d.buffer[:blockSize])
		d.buffer, part = [largestBlock]byte{}, part[n:]
	}
	if len(part) > blockSize {
		allButLast := (len(part) - 1) &^ (blockSize - 1)
		d.blocks(part[:allButLast])
		part = part[allButLast:]
	}
	d.held = copy(d.buffer[:], part)
}

func (d *digest[W]) blocks(blocks []byte) {
	d.compress(&d.h, blocks, d.count+uint64(16*wordSize[W]()), 0)
	d.count += uint64(len(blocks))
}

func (d *digest[W]) Finish(out, last []byte) {
	d.Absorb(last)
	block, total := d.buffer[:16*wordSize[W]()], d.count+uint64(d.held)
	if d.held == 0 && d.prefix != nil { // nothing followed the prefix, so it was the last block after all
		d.h, block = d.initial, d.prefix
	}
	d.compress(&d.h, block, total, math.MaxUint64)
	size := 8 * wordSize[W]()
	copyWords[W](out[:size], memoryOf(&d.h[0], size))
	d.reset()
}

func memoryOf[W Word](first *W, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), size)
}

// copyWords copies between little-endian words and the machine's own, in either direction.
func copyWords[W Word](dst, src []byte) {
	copy(dst, src)
	if cpu.IsBigEndian {
		reverseEach(dst, wordSize[W]())
	}
}

func reverseEach(words []byte, size int) {
	for ; len(words) > 0; words = words[size:] {
		slices.Reverse(words[:size])
	}
}
