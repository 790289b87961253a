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
	segmentSize int       // in bytes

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

// sum is GHASH's. POLYVAL ends in a tag.
func (h *segmentHasher) sum(last aes.Block) aes.Block {
	last = last.Reversed()
	if h.wide {
		lastBlockVAES(h, last.Low, last.High)
	} else {
		lastBlockNI(h, last.Low, last.High)
	}
	hash := h.carried
	h.carried = aes.Block{}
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

// deriveKeys makes about as many powers as there will be segments, since one costs as much as the other.
func (a *assemblySIV) deriveKeys(k *sivKeys, nonce *[nonceSize]byte, blocks int) {
	a.segmentSize = min(aes.BlockSize<<(bits.Len(uint(blocks))/2), segmentBlocks*aes.BlockSize/2) * 2
	hashKey := (*[aes.BlockSize]byte)(k.derived[:])
	if a.wide {
		deriveKeysVAES(&k.master, nonce, &k.derived)
		powersVAES(&a.segmentHasher, hashKey)
	} else {
		deriveKeysNI(&k.master, nonce, &k.derived)
		powersNI(&a.segmentHasher, hashKey)
	}
	k.message.ExpandWithAESNI(k.messageKey())
}

func (a *assemblySIV) finish(keys *aes.Schedule, tag *[tagSize]byte, nonce *[nonceSize]byte, lengths aes.Block) {
	if a.wide {
		sivTagVAES(keys, &a.segmentHasher, tag, nonce, lengths.Low, lengths.High)
	} else {
		sivTagNI(keys, &a.segmentHasher, tag, nonce, lengths.Low, lengths.High)
	}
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
func lastBlockNI(s *segmentHasher, low, high uint64)
func lastBlockVAES(s *segmentHasher, low, high uint64)
func deriveKeysNI(s *aes.Schedule, nonce *[nonceSize]byte, keys *[48]byte)
func deriveKeysVAES(s *aes.Schedule, nonce *[nonceSize]byte, keys *[48]byte)
func powersNI(s *segmentHasher, key *[16]byte)
func powersVAES(s *segmentHasher, key *[16]byte)
func sivTagNI(s *aes.Schedule, hasher *segmentHasher, tag *[tagSize]byte, nonce *[nonceSize]byte, low, high uint64)
func sivTagVAES(s *aes.Schedule, hasher *segmentHasher, tag *[tagSize]byte, nonce *[nonceSize]byte, low, high uint64)
func countLittleEndianNI(s *aes.Schedule, dst, src []byte, low, high uint64)
func countLittleEndianVAES(s *aes.Schedule, dst, src []byte, low, high uint64)
