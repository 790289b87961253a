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
			s := &siv{engine: newEngine(), keySize: len(key)}
			s.master.Expand(key)
			return sivSizes.New(s)
		}
	})
}

// sivEngine is one implementation. Its hasher is POLYVAL.
type sivEngine interface {
	hasher
	// setKeys takes a message's keys, for hashing about so many blocks.
	setKeys(keys *aes.Schedule, key []byte, hashKey aes.Block, blocks int)
	// crypt is CTR with a little-endian count in the first four bytes.
	crypt(keys *aes.Schedule, first aes.Block, dst, src []byte)
}

type siv struct {
	master, keys aes.Schedule
	derived      [6 * aes.BlockSize]byte
	key          [32]byte
	tag          [tagSize]byte
	keySize      int
	engine       sivEngine
}

var zeros [6 * aes.BlockSize]byte

const topBit = 1 << 63

func (s *siv) Encrypt(out, nonce, text, associated []byte) {
	s.deriveKeys(nonce, len(text)+len(associated))
	tag := out[len(text):]
	s.authenticate(tag, nonce, text, associated)
	s.crypt(tag, out, text)
}

func (s *siv) Decrypt(out, nonce, sealed, associated []byte) []byte {
	s.deriveKeys(nonce, len(out)+len(associated))
	s.crypt(sealed[len(out):], out, sealed[:len(out)])
	s.authenticate(s.tag[:], nonce, out, associated)
	return s.tag[:]
}

// deriveKeys makes a message's two keys from the first half of each block of a keystream (section 4).
func (s *siv) deriveKeys(nonce []byte, size int) {
	order, n := binary.LittleEndian, 2*(aes.BlockSize+s.keySize)
	first := aes.Block{Low: uint64(order.Uint32(nonce)) << 32, High: order.Uint64(nonce[4:])}
	s.engine.crypt(&s.master, first, s.derived[:n], zeros[:n])
	half := func(i int) uint64 { return order.Uint64(s.derived[i*aes.BlockSize:]) }
	for i := range s.keySize / 8 {
		order.PutUint64(s.key[8*i:], half(2+i))
	}
	s.engine.setKeys(&s.keys, s.key[:s.keySize], aes.Block{Low: half(0), High: half(1)}, size/aes.BlockSize)
}

func (s *siv) authenticate(tag, nonce, text, associated []byte) {
	s.engine.absorbAll(associated)
	s.engine.absorbAll(text)
	hash := s.engine.sum(aes.Block{Low: 8 * uint64(len(associated)), High: 8 * uint64(len(text))})
	hash = hash.XOR(aes.Block{Low: binary.LittleEndian.Uint64(nonce), High: uint64(binary.LittleEndian.Uint32(nonce[8:]))})
	hash.High &^= topBit
	s.engine.crypt(&s.keys, hash, tag, zeros[:tagSize])
}

func (s *siv) crypt(tag, dst, src []byte) {
	counter := aes.Load(tag)
	counter.High |= topBit
	for len(src) > 0 {
		n := min(len(src), aes.LongestCall)
		s.engine.crypt(&s.keys, counter, dst, src[:n])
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

func (p *portableSIV) setKeys(keys *aes.Schedule, key []byte, hashKey aes.Block, _ int) {
	keys.Expand(key)
	p.products.set(timesX(hashKey))
	p.littleEndian = true
}

func (*portableSIV) crypt(keys *aes.Schedule, counter aes.Block, dst, src []byte) {
	for len(src) > 0 {
		n := addBlock(dst, src, keys.Encrypt(counter))
		counter, dst, src = countOn(counter, 1), dst[n:], src[n:]
	}
}
