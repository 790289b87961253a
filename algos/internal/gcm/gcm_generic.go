package gcm

import (
	"crypto/subtle"
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/sealing"
)

// A field element is its block as a big-endian number, so the highest bit is the coefficient of x⁰.

// timesX multiplies by x modulo x¹²⁸ + x⁷ + x² + x + 1.
func timesX(e aes.Block) aes.Block {
	return aes.Block{Low: e.Low>>1 | e.High<<63, High: e.High>>1 ^ 0xe1<<56&-(e.Low&1)}
}

// products holds every byte times the hash key, for the high word of an element and, times x⁶⁴, for the
// low. It is looked up by secret bytes, so the portable kernel does not run in constant time.
type products struct{ high, low [256]aes.Block }

func newProducts(h aes.Block) *products {
	p := new(products)
	p.set(h)
	return p
}

func (p *products) set(h aes.Block) {
	for _, table := range []*[256]aes.Block{&p.high, &p.low} {
		for i := range 64 {
			if i < 8 {
				table[0x80>>i] = h
			}
			h = timesX(h)
		}
		for b := range table {
			table[b] = table[b&-b].XOR(table[b&(b-1)])
		}
	}
}

// times multiplies by the hash key: Horner's rule over the bytes of both words at once, into three
// words, with one reduction at the end.
func (p *products) times(e aes.Block) aes.Block {
	var high, low, over uint64
	for range 8 {
		a, b := &p.high[byte(e.High)], &p.low[byte(e.Low)]
		over = over>>8 | low<<56
		low = (low>>8 | high<<56) ^ (a.Low ^ b.Low)
		high = high>>8 ^ (a.High ^ b.High)
		e.High, e.Low = e.High>>8, e.Low>>8
	}
	// over's lowest byte is empty, so none of these shifts loses a bit.
	return aes.Block{Low: low, High: high ^ over ^ over>>1 ^ over>>2 ^ over>>7}
}

func newPortable(key []byte) keyed {
	s, h := newState(key)
	p := newProducts(h)
	return &aead{s, engine{p.absorb, direction{p.sealText, p.sealEnd}, direction{p.openText, p.openEnd}}}
}

func (p *products) absorb(s *state, data []byte) { s.hash = p.horner(s.hash, data, false) }

// horner takes data, padded to whole blocks, into a hash.
func (p *products) horner(hash aes.Block, data []byte, littleEndian bool) aes.Block {
	for len(data) > 0 {
		var b aes.Block
		if len(data) >= aes.BlockSize {
			b, data = aes.Load(data), data[aes.BlockSize:]
		} else {
			b.Low, b.High = sealing.ShortBlock(data)
			data = nil
		}
		if !littleEndian {
			b = b.Reversed()
		}
		hash = p.times(hash.XOR(b))
	}
	return hash
}

// tableHasher is the portable hasher.
type tableHasher struct {
	products     products
	hash         aes.Block
	littleEndian bool
}

func newTableHasher(key aes.Block) hasher {
	t := new(tableHasher)
	t.products.set(key)
	return t
}

func (t *tableHasher) absorbAll(data []byte) {
	t.hash = t.products.horner(t.hash, data, t.littleEndian)
}

func (t *tableHasher) sum(last aes.Block) aes.Block {
	hash := t.hash
	t.hash = aes.Block{}
	if t.littleEndian {
		return t.products.times(hash.XOR(last))
	}
	return t.products.times(hash.XOR(last.Reversed())).Reversed()
}

func (s *state) keystream(nonce *[nonceSize]byte, counter uint32) aes.Block {
	return s.keys.Encrypt(aes.Block{
		Low:  binary.LittleEndian.Uint64(nonce[:]),
		High: uint64(binary.LittleEndian.Uint32(nonce[8:])) | uint64(bits.ReverseBytes32(counter))<<32,
	})
}

func (s *state) crypt(nonce *[nonceSize]byte, dst, src []byte) {
	for ; len(src) > 0; s.counter++ {
		n := addBlock(dst, src, s.keystream(nonce, s.counter))
		dst, src = dst[n:], src[n:]
	}
}

// addBlock adds a block of keystream to as much text as there is, and returns how much that is.
func addBlock(dst, src []byte, keystream aes.Block) int {
	if len(src) >= aes.BlockSize {
		keystream.XOR(aes.Load(src)).Store(dst)
		return aes.BlockSize
	}
	var bytes [aes.BlockSize]byte
	keystream.Store(bytes[:])
	return subtle.XORBytes(dst, src, bytes[:])
}

func (p *products) sealText(s *state, nonce *[nonceSize]byte, dst, src []byte) {
	s.crypt(nonce, dst, src)
	p.absorb(s, dst[:len(src)])
}

func (p *products) openText(s *state, nonce *[nonceSize]byte, dst, src []byte) {
	p.absorb(s, src)
	s.crypt(nonce, dst, src)
}

func (p *products) sealEnd(s *state, nonce *[nonceSize]byte, dst, src, associated []byte) {
	p.absorb(s, associated)
	p.sealText(s, nonce, dst, src)
	p.finish(s, nonce, dst[len(src):])
}

func (p *products) openEnd(s *state, nonce *[nonceSize]byte, dst, src, associated []byte) {
	p.absorb(s, associated)
	p.openText(s, nonce, dst, src)
	p.finish(s, nonce, s.tag[:])
}

func (p *products) finish(s *state, nonce *[nonceSize]byte, tag []byte) {
	hash := p.times(s.hash.XOR(aes.Block{Low: 8 * s.textSize, High: 8 * s.associatedSize}))
	hash.Reversed().XOR(s.keystream(nonce, 1)).Store(tag)
	s.hash = aes.Block{}
}
