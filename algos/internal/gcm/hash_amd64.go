//go:build !purego

package gcm

import (
	"math/bits"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

const (
	// segmentBlocks share a reduction. In fused, a message's last segment may have leastLastPart more.
	segmentBlocks = 128
	// That segment is led by the hash so far and followed by the lengths. With H⁰, one more starts
	// a segment's powers on a cache line.
	segmentPowers = segmentBlocks + leastLastPart/aes.BlockSize + 2 + 2
)

// segmentHasher is GHASH or POLYVAL on carry-less products. The assembly knows this layout.
type segmentHasher struct {
	powers [segmentPowers]aes.Block // of the key, falling to H⁰
	folded [segmentPowers]aes.Block // each power's two words added, for Karatsuba's middle product

	carried     aes.Block // the hash so far as a number, before its last multiplication by H
	last        [2 * aes.BlockSize]byte
	segmentSize int // in bytes

	wide, littleEndian bool
}

// hasherBeside returns the best GHASH for a cipher's kernel that has these needs.
func hasherBeside(needs isa.Set) kernel.Kernel[newHasher] {
	wide := needs.Has(isa.VAES)
	k := kernel.Kernel[newHasher]{Needs: narrowNeeds, New: func(key aes.Block) hasher {
		h := &segmentHasher{wide: wide}
		h.setGHASHKey(key)
		return h
	}}
	if wide {
		k.Needs = wideNeeds
	}
	return k
}

func (h *segmentHasher) setGHASHKey(key aes.Block) {
	one := aes.Block{High: 1 << 63}
	fillPowers(h.powers[:], h.folded[:], key, one)
	h.segmentSize = segmentBlocks * aes.BlockSize
}

func (h *segmentHasher) absorbAll(data []byte) {
	for len(data) > 0 {
		n := min(len(data), aes.LongestCall)
		switch {
		case h.littleEndian && h.wide:
			polyvalVAES(h, data[:n])
		case h.littleEndian:
			polyvalNI(h, data[:n])
		case h.wide:
			ghashVAES(h, data[:n])
		default:
			ghashNI(h, data[:n])
		}
		data = data[n:]
	}
}

func (h *segmentHasher) sum(last aes.Block) aes.Block {
	last.Store(h.last[:]) // the zeros behind it bring the last multiplication
	h.absorbAll(h.last[:])
	hash := h.carried
	h.carried = aes.Block{}
	if h.littleEndian {
		return hash
	}
	return hash.Reversed()
}

func sivAssembly() []kernel.Kernel[func() sivEngine] {
	engine := func(wide bool) func() sivEngine {
		return func() sivEngine { return &assemblySIV{segmentHasher{wide: wide, littleEndian: true}} }
	}
	return []kernel.Kernel[func() sivEngine]{
		{Name: "vaes", Needs: wideNeeds, New: engine(true)},
		{Name: "aes-ni", Needs: narrowNeeds, New: engine(false)},
	}
}

type assemblySIV struct{ segmentHasher }

// setKeys makes about as many powers as there will be segments, since one costs as much as the other.
func (a *assemblySIV) setKeys(keys *aes.Schedule, key []byte, hashKey aes.Block, blocks int) {
	a.segmentSize = min(aes.BlockSize<<(bits.Len(uint(blocks))/2), segmentBlocks*aes.BlockSize/2) * 2
	if a.wide {
		powersVAES(&a.segmentHasher, hashKey.Low, hashKey.High)
	} else {
		powersNI(&a.segmentHasher, hashKey.Low, hashKey.High)
	}
	keys.ExpandWithAESNI(key)
}

func (a *assemblySIV) crypt(keys *aes.Schedule, first aes.Block, dst, src []byte) {
	if a.wide {
		countLittleEndianVAES(keys, dst, src, first.Low, first.High)
	} else {
		countLittleEndianNI(keys, dst, src, first.Low, first.High)
	}
}

// algos/_asm/gcm generates these.

func ghashNI(s *segmentHasher, data []byte)
func ghashVAES(s *segmentHasher, data []byte)
func polyvalNI(s *segmentHasher, data []byte)
func polyvalVAES(s *segmentHasher, data []byte)
func powersNI(s *segmentHasher, low, high uint64)
func powersVAES(s *segmentHasher, low, high uint64)
func countLittleEndianNI(s *aes.Schedule, dst, src []byte, low, high uint64)
func countLittleEndianVAES(s *aes.Schedule, dst, src []byte, low, high uint64)
