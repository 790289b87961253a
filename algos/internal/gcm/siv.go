package gcm

import (
	"crypto/cipher"
	"encoding/binary"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sealing"
)

var sivSizes = sealing.Sizes{Nonce: nonceSize, Tag: tagSize, LongestText: 1 << 36}

// SIVKernels lists the kernels of AES-GCM-SIV (RFC 8452). The length of the key chooses the number of
// rounds. The RFC has no 192-bit key: as in OpenSSL, it derives one of that length in the same way.
func SIVKernels() []kernel.Kernel[kernel.NewAEAD] {
	portable := kernel.NewPortable(func() sivEngine { return new(portableSIV) })
	return kernel.Map(append(sivAssembly(), portable), func(newEngine func() sivEngine) kernel.NewAEAD {
		return func(key []byte) cipher.AEAD {
			s := &siv{engine: newEngine(), sivKeys: sivKeys{keySize: len(key)}}
			s.master.Expand(key)
			return sivSizes.New(s)
		}
	})
}

// sivEngine is one implementation. It hashes with POLYVAL.
type sivEngine interface {
	// deriveKeys makes a message's two keys from the first half of each block of a keystream (section 4),
	// and takes them in, for hashing about so many blocks.
	deriveKeys(k *sivKeys, nonce *[nonceSize]byte, blocks int)
	// absorbAll hashes data, padded to whole blocks.
	absorbAll(data []byte)
	// finish ends the hash with the lengths, and makes the tag of it.
	finish(keys *aes.Schedule, tag *[tagSize]byte, nonce *[nonceSize]byte, lengths aes.Block)
	// crypt is CTR with a little-endian count in the first four bytes.
	crypt(keys *aes.Schedule, first aes.Block, dst, src []byte)
}

type sivKeys struct {
	master, message aes.Schedule
	derived         [3 * aes.BlockSize]byte // the hash key, and then the message's
	keySize         int
}

func (k *sivKeys) messageKey() []byte { return k.derived[aes.BlockSize:][:k.keySize] }

type siv struct {
	sivKeys
	tag    [tagSize]byte
	engine sivEngine
}

const topBit = 1 << 63

func (s *siv) Encrypt(out, nonce, text, associated []byte) {
	s.engine.deriveKeys(&s.sivKeys, (*[nonceSize]byte)(nonce), (len(text)+len(associated))/aes.BlockSize)
	tag := out[len(text):]
	s.authenticate(tag, nonce, text, associated)
	s.crypt(tag, out, text)
}

func (s *siv) Decrypt(out, nonce, sealed, associated []byte) []byte {
	s.engine.deriveKeys(&s.sivKeys, (*[nonceSize]byte)(nonce), (len(out)+len(associated))/aes.BlockSize)
	s.crypt(sealed[len(out):], out, sealed[:len(out)])
	s.authenticate(s.tag[:], nonce, out, associated)
	return s.tag[:]
}

func (s *siv) authenticate(tag, nonce, text, associated []byte) {
	s.engine.absorbAll(associated)
	s.engine.absorbAll(text)
	lengths := aes.Block{Low: 8 * uint64(len(associated)), High: 8 * uint64(len(text))}
	s.engine.finish(&s.message, (*[tagSize]byte)(tag), (*[nonceSize]byte)(nonce), lengths)
}

func (s *siv) crypt(tag, dst, src []byte) {
	counter := aes.Load(tag)
	counter.High |= topBit
	for len(src) > 0 {
		n := min(len(src), aes.LongestCall)
		s.engine.crypt(&s.message, counter, dst, src[:n])
		counter, dst, src = countOn(counter, aes.LongestCall/aes.BlockSize), dst[n:], src[n:]
	}
}

// countOn adds to a counter's first four bytes, which wrap around.
func countOn(counter aes.Block, n uint32) aes.Block {
	counter.Low = counter.Low>>32<<32 | uint64(uint32(counter.Low)+n)
	return counter
}

// portableSIV computes POLYVAL as GHASH of reversed blocks, under the key times x (appendix A).
type portableSIV struct{ tableHasher }

func (p *portableSIV) deriveKeys(k *sivKeys, nonce *[nonceSize]byte, _ int) {
	order := binary.LittleEndian
	first := aes.Block{Low: uint64(order.Uint32(nonce[:])) << 32, High: order.Uint64(nonce[4:])}
	for i := range (aes.BlockSize + k.keySize) / 8 {
		order.PutUint64(k.derived[8*i:], k.master.Encrypt(countOn(first, uint32(i))).Low)
	}
	k.message.Expand(k.messageKey())
	p.products.set(timesX(aes.Load(k.derived[:])))
	p.littleEndian = true
}

func (p *portableSIV) finish(keys *aes.Schedule, tag *[tagSize]byte, nonce *[nonceSize]byte, lengths aes.Block) {
	order := binary.LittleEndian
	hash := p.sum(lengths).XOR(aes.Block{Low: order.Uint64(nonce[:]), High: uint64(order.Uint32(nonce[8:]))})
	hash.High &^= topBit
	keys.Encrypt(hash).Store(tag[:])
}

func (*portableSIV) crypt(keys *aes.Schedule, counter aes.Block, dst, src []byte) {
	for len(src) > 0 {
		n := addBlock(dst, src, keys.Encrypt(counter))
		counter, dst, src = countOn(counter, 1), dst[n:], src[n:]
	}
}
