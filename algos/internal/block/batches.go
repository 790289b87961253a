package block

import (
	"math"

	"sslspeed/algos/internal/kernel"
)

// Vector is a constant as a 256-bit kernel reads it.
type Vector = [32]byte

// Repeat fills a vector with a little-endian word of the given number of bytes.
func Repeat(word uint32, size int) (v Vector) {
	for i := range v {
		v[i] = byte(word >> (i % size * 8))
	}
	return v
}

// Batches makes Blocks of a vector routine, which takes only whole batches of blocks.
type Batches[Key any] struct {
	Run  func(keys []Key, dst, src []byte)
	Keys []Key
	Size int // of a batch in bytes: a power of two

	// What is left after the whole batches is padded to one more, if it has at least Least bytes.
	// Less than that is quicker through Few.
	Least int
	Few   kernel.Cipher

	padded []byte
}

// New finishes setting up.
func (b Batches[Key]) New() kernel.Cipher {
	b.padded = make([]byte, b.Size)
	return &b
}

// Crypt implements kernel.Cipher.
func (b *Batches[Key]) Crypt(dst, src []byte) {
	if whole := len(src) & -b.Size; whole > 0 {
		b.Run(b.Keys, dst[:whole], src[:whole])
		dst, src = dst[whole:], src[whole:]
	}
	switch {
	case len(src) >= b.Least:
		copy(b.padded, src)
		b.Run(b.Keys, b.padded, b.padded)
		copy(dst[:len(src)], b.padded)
	case len(src) > 0:
		b.Few.Crypt(dst, src)
	}
}

func (b *Batches[Key]) below() (kernel.Cipher, int) { return b.Few, b.Least }

// shortPath finds the code that blocks hands a text of a few blocks to, and the length where that ends.
func shortPath(blocks kernel.Cipher) (short kernel.Cipher, limit int) {
	layer, ok := blocks.(interface{ below() (kernel.Cipher, int) })
	if !ok {
		return blocks, math.MaxInt
	}
	next, end := layer.below()
	short, limit = shortPath(next)
	return short, min(limit, end)
}

// Restartable is a Chain that can go back to a zero IV.
type Restartable interface {
	kernel.Cipher
	Restart()
}

// WithLone gives a text of one block to a Chain keyed for the same direction as the pairs. Only its
// latency counts, which is what a Chain is tuned for.
func WithLone(size int, chain Restartable, pairs kernel.Cipher) kernel.Cipher {
	return &withLone{size, chain, pairs}
}

type withLone struct {
	size  int
	chain Restartable
	pairs kernel.Cipher
}

func (w *withLone) Crypt(dst, src []byte) {
	if len(src) != w.size {
		w.pairs.Crypt(dst, src)
		return
	}
	w.chain.Restart()
	w.chain.Crypt(dst, src)
}
