// Package ocb is AES-OCB (RFC 7253) with 12-byte nonces and 16-byte tags.
package ocb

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
	blockSize = aes.BlockSize
	tagSize   = 16
)

var sizes = sealing.Sizes{Nonce: 12, Tag: tagSize, LongestText: math.MaxUint64}

// Kernels lists the kernels of AES-OCB. The length of the key chooses the number of rounds.
// None keeps a nonce's Ktop for the next message, as section 4.2 would allow.
func Kernels() []kernel.Kernel[kernel.NewAEAD] {
	c := block.FromModes(blockSize, aes.ECBKernels(), nil, nil)
	list := fusedKernels()
	if len(list) == 0 {
		list = kernel.Map(c.Assembly.Blocks, inPasses)
	}
	return append(list, kernel.NewPortable(inPasses(c.Blocks)))
}

// masks is what section 4.1 derives from the key, each double the one before. The assembly knows this layout.
type masks struct {
	star, dollar aes.Block
	numbered     [64]aes.Block
}

// derive takes the encryption of zeros.
func (m *masks) derive(star aes.Block) {
	m.star, m.dollar = star, double(star)
	last := m.dollar
	for i := range m.numbered {
		last = double(last)
		m.numbered[i] = last
	}
}

func double(b aes.Block) aes.Block {
	n := b.Reversed()
	return aes.Block{Low: n.Low<<1 ^ 0x87&-(n.High>>63), High: n.High<<1 | n.Low>>63}.Reversed()
}

// step is what block i, counted from 1, adds to the offset.
func (m *masks) step(i int) aes.Block { return m.numbered[bits.TrailingZeros(uint(i))] }

// passes adds the offsets before and after a cipher's own pass over many blocks.
type passes struct {
	masks
	encrypter, decrypter kernel.Cipher
	offsets              [128]aes.Block
	scratch              [blockSize]byte
}

func inPasses(newBlocks block.NewBlocks) kernel.NewAEAD {
	return func(key []byte) cipher.AEAD {
		p := &passes{encrypter: newBlocks(key, kernel.Encrypting), decrypter: newBlocks(key, kernel.Decrypting)}
		p.derive(p.encrypt(aes.Block{}))
		return sizes.New(p)
	}
}

func (p *passes) encrypt(b aes.Block) aes.Block {
	b.Store(p.scratch[:])
	p.encrypter.Crypt(p.scratch[:], p.scratch[:])
	return aes.Load(p.scratch[:])
}

func (p *passes) Encrypt(out, nonce, text, associated []byte) {
	sum := checksum(text)
	offset := p.crypt(p.encrypter, out, nonce, text)
	p.tag(sum, offset, associated).Store(out[len(text):])
}

func (p *passes) Decrypt(out, nonce, sealed, associated []byte) []byte {
	offset := p.crypt(p.decrypter, out, nonce, sealed[:len(out)])
	p.tag(checksum(out), offset, associated).Store(p.scratch[:])
	return p.scratch[:]
}

func (p *passes) tag(checksum, offset aes.Block, associated []byte) aes.Block {
	return p.encrypt(checksum.XOR(offset).XOR(p.dollar)).XOR(p.hash(associated))
}

// firstOffset is Offset_0 of section 4.2.
func (p *passes) firstOffset(nonce []byte) aes.Block {
	padded := aes.Block{Low: 1<<24 | uint64(binary.LittleEndian.Uint32(nonce))<<32, High: binary.LittleEndian.Uint64(nonce[4:])}
	bottom := padded.High >> 56 & 63
	padded.High ^= bottom << 56
	top := p.encrypt(padded).Reversed()
	stretch := top.High ^ (top.High<<8 | top.Low>>56)
	return aes.Block{Low: top.Low<<bottom | stretch>>(64-bottom), High: top.High<<bottom | top.Low>>(64-bottom)}.Reversed()
}

// crypt runs the text one way, and returns the last offset.
func (p *passes) crypt(permute kernel.Cipher, dst, nonce, src []byte) aes.Block {
	offset, number := p.firstOffset(nonce), 0
	for len(src) >= blockSize {
		offsets := p.offsets[:min(len(src)/blockSize, len(p.offsets))]
		for i := range offsets {
			number++
			offset = offset.XOR(p.step(number))
			offsets[i] = offset
			aes.Load(src[i*blockSize:]).XOR(offset).Store(dst[i*blockSize:])
		}
		n := len(offsets) * blockSize
		permute.Crypt(dst[:n], dst[:n])
		for i, offset := range offsets {
			aes.Load(dst[i*blockSize:]).XOR(offset).Store(dst[i*blockSize:])
		}
		dst, src = dst[n:], src[n:]
	}
	if len(src) > 0 {
		offset = offset.XOR(p.star)
		p.encrypt(offset).XOR(closed(src)).Store(p.scratch[:])
		copy(dst, p.scratch[:len(src)])
	}
	return offset
}

// hash is HASH of section 4.1.
func (p *passes) hash(data []byte) (sum aes.Block) {
	var offset aes.Block
	for number := 1; len(data) >= blockSize; number++ {
		offset = offset.XOR(p.step(number))
		sum = sum.XOR(p.encrypt(aes.Load(data).XOR(offset)))
		data = data[blockSize:]
	}
	if len(data) > 0 {
		sum = sum.XOR(p.encrypt(closed(data).XOR(offset).XOR(p.star)))
	}
	return sum
}

func checksum(text []byte) (sum aes.Block) {
	for ; len(text) >= blockSize; text = text[blockSize:] {
		sum = sum.XOR(aes.Load(text))
	}
	if len(text) > 0 {
		sum = sum.XOR(closed(text))
	}
	return sum
}

// closed pads less than a block with a 1 bit and zeros.
func closed(short []byte) aes.Block {
	var padded [blockSize]byte
	padded[copy(padded[:], short)] = 0x80
	return aes.Load(padded[:])
}
