// Package ccm is CCM (SP 800-38C) with 12-byte nonces and 16-byte tags.
package ccm

import (
	"crypto/cipher"
	"encoding/binary"
	"math"
	"math/bits"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sealing"
)

const (
	blockSize  = 16
	nonceSize  = 12
	tagSize    = 16
	lengthSize = blockSize - 1 - nonceSize

	// LongestText is the most that the bytes after the nonce can count.
	LongestText = 1<<(8*lengthSize) - 1
)

var sizes = sealing.Sizes{Nonce: nonceSize, Tag: tagSize, LongestText: LongestText}

// AESKernels lists the kernels of AES-CCM. The length of the key chooses the number of rounds.
func AESKernels() []kernel.Kernel[kernel.NewAEAD] {
	c := block.FromModes(blockSize, aes.ECBKernels(), aes.CBCKernels(), nil)
	fused := fusedKernels()
	if len(fused) > 0 {
		c.Assembly = block.Assembly{}
	}
	return append(fused, Kernels(c)...)
}

// Kernels lists the kernels of CCM over a cipher of 16-byte blocks.
func Kernels(c block.Cipher) (list []kernel.Kernel[kernel.NewAEAD]) {
	for _, chain := range c.Assembly.Chains {
		for _, blocks := range c.Assembly.Blocks {
			list = append(list, kernel.Kernel[kernel.NewAEAD]{
				Name: blocks.Name, Needs: blocks.Needs | chain.Needs, New: inTwoPasses(blocks.New, chain.New),
			})
		}
	}
	return append(list, kernel.NewPortable(inTwoPasses(c.Blocks, c.Chain)))
}

// header is the blocks that appendix A makes of a message. The assembly knows this layout.
type header struct {
	first   [blockSize]byte // B₀, with which the MAC begins
	counter [blockSize]byte // Ctr₀
	// The associated data follows its length, so its first and last blocks are put together here.
	head, tail [blockSize]byte
}

// format returns the associated data as three runs of whole blocks, any of which may be empty.
func (h *header) format(nonce, associated []byte, textSize int) (head, middle, tail []byte) {
	const counterFlags, tagFlags, associatedFlag = lengthSize - 1, (tagSize - 2) / 2 << 3, 1 << 6
	low, high := binary.LittleEndian.Uint64(nonce), uint64(binary.LittleEndian.Uint32(nonce[8:]))
	counter := aes.Block{Low: low<<8 | counterFlags, High: high<<8 | low>>56}
	counter.Store(h.counter[:])
	first := counter.XOR(aes.Block{Low: tagFlags, High: bits.ReverseBytes64(uint64(textSize))})
	if len(associated) == 0 {
		first.Store(h.first[:])
		return nil, nil, nil
	}
	first.XOR(aes.Block{Low: associatedFlag}).Store(h.first[:])

	rest := associated[h.fillHead(associated):]
	middle = rest[:len(rest)&-blockSize]
	if len(middle) < len(rest) {
		tail = h.tail[:]
		pad(tail, rest[len(middle):])
	}
	return h.head[:], middle, tail
}

// fillHead encodes the length of the associated data (section A.2.2), and returns how much of it fits behind.
func (h *header) fillHead(associated []byte) int {
	size := uint64(len(associated))
	if size < 0xff00 {
		n := min(len(associated), blockSize-2)
		low, high := sealing.ShortBlock(associated[:n])
		aes.Block{Low: low<<16 | uint64(bits.ReverseBytes16(uint16(size))), High: high<<16 | low>>48}.Store(h.head[:])
		return n
	}
	var length []byte
	if size <= math.MaxUint32 {
		length = binary.BigEndian.AppendUint32(append(h.head[:0], 0xff, 0xfe), uint32(size))
	} else {
		length = binary.BigEndian.AppendUint64(append(h.head[:0], 0xff, 0xff), size)
	}
	return copy(h.head[len(length):], associated)
}

func pad(dst, short []byte) {
	low, high := sealing.ShortBlock(short)
	aes.Block{Low: low, High: high}.Store(dst)
}

// twoPasses authenticates the text in one pass, and encrypts it in another.
type twoPasses struct {
	keystream sealing.Counter
	discarded [4096]byte // the output of chain, of which only the last block matters
	header
	chain kernel.Cipher
	mac   aes.Block // the last output of chain
	tag   [tagSize]byte
}

func inTwoPasses(newBlocks block.NewBlocks, newChain block.NewChain) kernel.NewAEAD {
	return func(key []byte) cipher.AEAD {
		m := &twoPasses{chain: newChain(key, make([]byte, blockSize))}
		m.keystream.Blocks = newBlocks(key, kernel.Encrypting)
		return sizes.New(m)
	}
}

func (m *twoPasses) Encrypt(out, nonce, text, associated []byte) {
	m.begin(nonce, associated, len(text))
	m.absorbPadded(text)
	m.keystream.Crypt(&m.counter, out, text)
	m.mac.XOR(aes.Load(m.counter[:])).Store(out[len(text):])
}

func (m *twoPasses) Decrypt(out, nonce, sealed, associated []byte) []byte {
	m.begin(nonce, associated, len(out))
	m.keystream.Crypt(&m.counter, out, sealed[:len(out)])
	m.absorbPadded(out)
	m.mac.XOR(aes.Load(m.counter[:])).Store(m.tag[:])
	return m.tag[:]
}

func (m *twoPasses) begin(nonce, associated []byte, textSize int) {
	head, middle, tail := m.format(nonce, associated, textSize)
	aes.Load(m.first[:]).XOR(m.mac).Store(m.first[:]) // cancels what chain carries over from the last message
	for _, blocks := range [][]byte{m.first[:], head, middle, tail} {
		m.absorb(blocks)
	}
}

func (m *twoPasses) absorbPadded(text []byte) {
	whole := len(text) & -blockSize
	m.absorb(text[:whole])
	if whole < len(text) {
		pad(m.tail[:], text[whole:])
		m.absorb(m.tail[:])
	}
}

func (m *twoPasses) absorb(blocks []byte) {
	for len(blocks) > 0 {
		n := min(len(blocks), len(m.discarded))
		m.chain.Crypt(m.discarded[:n], blocks[:n])
		m.mac = aes.Load(m.discarded[n-blockSize:])
		blocks = blocks[n:]
	}
}
