// Package aegis is AEGIS-128L and AEGIS-256 (draft-irtf-cfrg-aegis-aead), with the 32-byte tags that
// libsodium gives them.
package aegis

import (
	"crypto/cipher"
	"math"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sealing"
)

const (
	blockSize = aes.BlockSize
	tagSize   = 32
)

// sizesFor describes the variant with the given key, whose nonce is as long.
func sizesFor(key []byte) sealing.Sizes {
	return sealing.Sizes{Nonce: len(key), Tag: tagSize, LongestText: math.MaxUint64 / 8}
}

// Kernels128L lists the kernels of AEGIS-128L, whose key and nonce have 16 bytes.
func Kernels128L() []kernel.Kernel[kernel.NewAEAD] {
	return append(assembly128L(), kernel.NewPortable[kernel.NewAEAD](variant{8, 2, 2, start128L, keystream128L}.newPortable))
}

// Kernels256 lists the kernels of AEGIS-256, whose key and nonce have 32 bytes.
func Kernels256() []kernel.Kernel[kernel.NewAEAD] {
	return append(assembly256(), kernel.NewPortable[kernel.NewAEAD](variant{6, 1, 3, start256, keystream256}.newPortable))
}

// chunk is the text of one update. AEGIS-256 has only the first block.
type chunk [2]aes.Block

// variant is what differs between the two. The state is a ring of blocks, in which each becomes the round
// key of the one before. A chunk's blocks enter at even distances.
type variant struct {
	ringBlocks, chunkBlocks int
	withLengths             int // the block that is added to the lengths at the end
	start                   func(p *portable, nonce []byte)
	keystream               func(s *[8]aes.Block) chunk
}

// portable looks up tables by secret bytes, so it does not run in constant time.
type portable struct {
	variant
	round     func(x, key aes.Block) aes.Block
	key       []byte
	constants [2]aes.Block
	ring      [8]aes.Block
	tag       [tagSize]byte
}

func (v variant) newPortable(key []byte) cipher.AEAD {
	fibonacci := [2 * blockSize]byte{0, 1}
	for i := 2; i < len(fibonacci); i++ {
		fibonacci[i] = fibonacci[i-1] + fibonacci[i-2]
	}
	p := &portable{variant: v, round: aes.RoundFunction(), key: append([]byte(nil), key...)}
	p.constants = [2]aes.Block{aes.Load(fibonacci[:]), aes.Load(fibonacci[blockSize:])}
	return sizesFor(key).New(p)
}

func start128L(p *portable, nonceBytes []byte) {
	key, nonce, c := aes.Load(p.key), aes.Load(nonceBytes), p.constants
	p.ring = [8]aes.Block{key.XOR(nonce), c[1], c[0], c[1], key.XOR(nonce), key.XOR(c[0]), key.XOR(c[1]), key.XOR(c[0])}
	for range 10 {
		p.update(chunk{nonce, key})
	}
}

func start256(p *portable, nonce []byte) {
	k0, k1, c := aes.Load(p.key), aes.Load(p.key[blockSize:]), p.constants
	mixed0, mixed1 := k0.XOR(aes.Load(nonce)), k1.XOR(aes.Load(nonce[blockSize:]))
	p.ring = [8]aes.Block{mixed0, mixed1, c[1], c[0], k0.XOR(c[0]), k1.XOR(c[1])}
	for range 4 {
		for _, b := range [...]aes.Block{k0, k1, mixed0, mixed1} {
			p.update(chunk{b})
		}
	}
}

func and(a, b aes.Block) aes.Block { return aes.Block{Low: a.Low & b.Low, High: a.High & b.High} }

func keystream128L(s *[8]aes.Block) chunk {
	return chunk{s[6].XOR(s[1]).XOR(and(s[2], s[3])), s[2].XOR(s[5]).XOR(and(s[6], s[7]))}
}

func keystream256(s *[8]aes.Block) chunk {
	return chunk{s[1].XOR(s[4]).XOR(s[5]).XOR(and(s[2], s[3]))}
}

func (p *portable) update(m chunk) {
	ring := p.ring[:p.ringBlocks]
	before := ring[len(ring)-1]
	for i, b := range ring {
		ring[i] = p.round(before, b)
		before = b
	}
	ring[0] = ring[0].XOR(m[0])
	ring[4] = ring[4].XOR(m[1])
}

// load returns the next chunk of data, padded with zeros, and how many bytes it took.
func (p *portable) load(data []byte) (chunk, int) {
	var padded [2 * blockSize]byte
	n := copy(padded[:p.chunkBlocks*blockSize], data)
	return chunk{aes.Load(padded[:]), aes.Load(padded[blockSize:])}, n
}

func (p *portable) Encrypt(out, nonce, text, associated []byte) {
	p.run(kernel.Encrypting, out[len(text):], out, nonce, text, associated)
}

func (p *portable) Decrypt(out, nonce, sealed, associated []byte) []byte {
	p.run(kernel.Decrypting, p.tag[:], out, nonce, sealed[:len(out)], associated)
	return p.tag[:]
}

func (p *portable) run(direction kernel.Direction, tag, dst, nonce, src, associated []byte) {
	lengths := aes.Block{Low: 8 * uint64(len(associated)), High: 8 * uint64(len(src))}
	p.start(p, nonce)
	for len(associated) > 0 {
		m, n := p.load(associated)
		p.update(m)
		associated = associated[n:]
	}
	for len(src) > 0 {
		m, n := p.load(src)
		var out [2 * blockSize]byte
		for i, z := range p.keystream(&p.ring) {
			m[i].XOR(z).Store(out[i*blockSize:])
		}
		copy(dst, out[:n])
		if direction == kernel.Decrypting {
			m, _ = p.load(out[:n])
		}
		p.update(m)
		dst, src = dst[n:], src[n:]
	}
	p.finish(tag, lengths)
}

func (p *portable) finish(tag []byte, lengths aes.Block) {
	var m chunk
	for i := range p.chunkBlocks {
		m[i] = p.ring[p.withLengths].XOR(lengths)
	}
	for range 7 {
		p.update(m)
	}
	var halves [2]aes.Block
	for i, b := range p.ring[:p.ringBlocks] {
		half := &halves[2*i/p.ringBlocks]
		*half = half.XOR(b)
	}
	halves[0].Store(tag)
	halves[1].Store(tag[blockSize:])
}
