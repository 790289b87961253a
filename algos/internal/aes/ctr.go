package aes

import (
	"crypto/subtle"
	"encoding/binary"
	"runtime"
	"slices"

	"sslspeed/algos/internal/kernel"
)

// Counter is CTR over whole blocks, with a 128-bit big-endian counter. No method allocates.
type Counter struct {
	state  // chain holds the next counter as a number
	engine *engine
}

// CounterKernels lists our own kernels of CTR, for a caller that changes keys often.
func CounterKernels() []kernel.Kernel[func() *Counter] {
	return kernel.Map(append(assembly(ctrMode), kernel.NewPortable(&portable)), func(e *engine) func() *Counter {
		return func() *Counter { return &Counter{engine: e} }
	})
}

// Reset sets the key, and the next counter as a number.
func (c *Counter) Reset(key []byte, next Block) {
	c.engine.setKey(&c.state, key, kernel.Encrypting)
	c.chain[0].set(next)
}

// Crypt adds the keystream to whole blocks. A routine counts in the low word alone, so the carry is made here.
func (c *Counter) Crypt(dst, src []byte) {
	dst = dst[:len(src)]
	if left := -c.chain[0].get().Low; left != 0 && left <= uint64(len(src)/BlockSize) {
		n := left * BlockSize
		c.engine.ctr(&c.state, dst, src[:n])
		c.chain[0].set(Block{High: c.chain[0].get().High + 1})
		dst, src = dst[n:], src[n:]
	}
	c.engine.ctr(&c.state, dst, src)
}

// CTRKernels lists the kernels of CTR, which takes any length.
func CTRKernels() []kernel.Kernel[kernel.NewCipher] {
	kernels := list(ctrMode, (*engine).newCTR, newStandardCTR)
	if runtime.GOARCH == "arm64" && kernels[0].Origin == kernel.Assembly {
		slices.Reverse(kernels[:2]) // the library's assembly was tuned on real processors, and ours was not
	}
	return kernels
}

// batch is the keystream made ahead for short calls: a turn of the 256-bit routine.
const batch = 256

// stream serves short calls from a batch of keystream, which costs little more than a block of it.
type stream struct {
	keystream [batch]byte
	used      uint
	counter   blockCounter
}

// blockCounter is CTR over whole blocks.
type blockCounter interface {
	// cryptAndKeep adds the keystream to src, and then writes its next block to kept, unless that is nil.
	cryptAndKeep(dst, src []byte, kept *[BlockSize]byte)
}

func (c *Counter) cryptAndKeep(dst, src []byte, kept *[BlockSize]byte) {
	c.Crypt(dst, src)
	if kept != nil {
		c.Crypt(kept[:], zeros[:BlockSize])
	}
}

var zeros [batch]byte

func (e *engine) newCTR(key, iv []byte, _ kernel.Direction) kernel.Cipher {
	first := Load(iv).Reversed()
	if e.newCounter != nil {
		return &stream{used: batch, counter: e.newCounter(key, first)}
	}
	counter := &Counter{engine: e}
	counter.Reset(key, first)
	return &stream{used: batch, counter: counter}
}

func (s *stream) Crypt(dst, src []byte) {
	switch used := s.used; {
	case len(src) == BlockSize && used <= batch-BlockSize:
		s.used = used + BlockSize
		Load(src).XOR(Load(s.keystream[used:][:BlockSize])).Store(dst)
	case uint(len(src)) <= batch-used:
		s.spend(dst, src)
	default:
		s.refill(dst, src)
	}
}

// refill takes a call for more than the batch holds.
func (s *stream) refill(dst, src []byte) {
	if left := batch - s.used; left > 0 {
		s.spend(dst, src[:left])
		dst, src = dst[left:], src[left:]
	}
	whole := len(src) &^ (BlockSize - 1)
	switch {
	case len(src) < batch/2:
		s.counter.cryptAndKeep(s.keystream[:], zeros[:], nil)
		s.used = 0
		s.spend(dst, src)
	case whole == len(src):
		s.counter.cryptAndKeep(dst[:whole], src, nil)
	default: // the next call is likely as long, so leave it little to use up
		s.used = batch - BlockSize
		s.counter.cryptAndKeep(dst[:whole], src[:whole], (*[BlockSize]byte)(s.keystream[batch-BlockSize:]))
		s.spend(dst[whole:], src[whole:])
	}
}

// spend adds keystream from the batch, which holds enough.
func (s *stream) spend(dst, src []byte) {
	n := len(src)
	dst, keystream := dst[:n], s.keystream[s.used:][:n]
	s.used += uint(n)
	if n >= BlockSize {
		subtle.XORBytes(dst, src, keystream)
		return
	}
	i, order := 0, binary.NativeEndian
	for ; i+4 <= n; i += 4 {
		order.PutUint32(dst[i:i+4], order.Uint32(src[i:i+4])^order.Uint32(keystream[i:i+4]))
	}
	for ; i < n; i++ {
		dst[i] = src[i] ^ keystream[i]
	}
}
