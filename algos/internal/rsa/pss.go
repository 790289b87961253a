package rsa

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
	"slices"
)

// A PSS block (section 9.1) has one bit less than the modulus. It is zeros, 1 and the salt, all masked,
// then the hash of the digest and the salt, which seeds the mask, and then a trailer.
const pssTrailer = 0xbc

func pssSize(modulusBits int) int { return (modulusBits + 6) / 8 }

// LongestSalt returns how much salt fits beside a digest. It is negative if the digest does not fit.
func LongestSalt(modulusBits, digestSize int) int { return pssSize(modulusBits) - digestSize - 2 }

func (pss PSS) fits(modulusBits int) error {
	if spare := LongestSalt(modulusBits, pss.Digest.Size) - pss.Salt; spare < 0 {
		return tooBig(pssSize(modulusBits)-spare, modulusBits)
	}
	return nil
}

// splitPSS returns the parts of a block that is as long as the modulus.
func (s *padded) splitPSS(pss PSS, block []byte) (masked, seed []byte, err error) {
	if err := pss.fits(s.n.Bits()); err != nil {
		return nil, nil, err
	}
	seedAt := len(block) - 1 - pss.Digest.Size
	return block[len(block)-pssSize(s.n.Bits()) : seedAt], block[seedAt : len(block)-1], nil
}

// hash returns the hash of s.hashInput.
func (s *padded) hash(h Hash) []byte {
	s.hashSum = slices.Grow(s.hashSum[:0], h.Size)[:h.Size]
	h.Finish(s.hashSum, s.hashInput)
	return s.hashSum
}

func (s *padded) saltedHash(h Hash, digest, salt []byte) []byte {
	var zeros [8]byte
	s.hashInput = append(append(append(s.hashInput[:0], zeros[:]...), digest...), salt...)
	return s.hash(h)
}

// mask applies MGF1 (appendix B.2.1), and clears the bits that the block does not have.
func (s *padded) mask(h Hash, data, seed []byte) {
	for counter, rest := uint32(0), data; len(rest) > 0; counter++ {
		s.hashInput = binary.BigEndian.AppendUint32(append(s.hashInput[:0], seed...), counter)
		rest = rest[subtle.XORBytes(rest, rest, s.hash(h)):]
	}
	data[0] &= 0xff >> (8*pssSize(s.n.Bits()) - (s.n.Bits() - 1))
}

func (s *padded) SignPSS(pss PSS, digest []byte) ([]byte, error) {
	masked, seed, err := s.splitPSS(pss, s.block)
	if err != nil {
		return nil, err
	}
	clear(s.block)
	salt := masked[len(masked)-pss.Salt:]
	_, _ = rand.Read(salt) // never fails
	masked[len(masked)-pss.Salt-1] = 1
	copy(seed, s.saltedHash(pss.Digest, digest, salt))
	s.mask(pss.Mask, masked, seed)
	s.block[len(s.block)-1] = pssTrailer
	s.x.SetBytes(s.block)
	return s.applyPrivate()
}

func (s *padded) VerifyPSS(pss PSS, digest, signature []byte) error {
	masked, seed, err := s.splitPSS(pss, s.recovered)
	if err != nil {
		return err
	}
	if !s.load(signature) {
		return ErrMismatch
	}
	block := s.applyPublic(s.recovered)
	if topBit := (s.n.Bits() - 1) % 8; block[0]>>topBit != 0 || block[len(block)-1] != pssTrailer {
		return ErrMismatch
	}
	s.mask(pss.Mask, masked, seed)
	salt, found := bytes.CutPrefix(bytes.TrimLeft(masked, "\x00"), []byte{1})
	allowed := len(salt) == pss.Salt || pss.OrLonger && len(salt) > pss.Salt
	if !found || !allowed || !bytes.Equal(seed, s.saltedHash(pss.Digest, digest, salt)) {
		return ErrMismatch
	}
	return nil
}
