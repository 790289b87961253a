package rsa

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"math/big"

	"sslspeed/algos/internal/mont"
	"sslspeed/algos/internal/secret"
)

// A PKCS #1 v1.5 block is 0, its type, at least eight bytes of padding, 0 and the message.
const (
	signatureBlock  = 1
	encryptionBlock = 2
	leastOverhead   = 11
)

// padded is our own Scheme.
type padded struct {
	n *mont.Modulus
	e *big.Int

	// These are nil for a public key.
	private   *private
	rejection *rejection

	x                  mont.Nat
	block, recovered   []byte // as long as the modulus
	hashInput, hashSum []byte // for PSS
}

func newPadded(engine mont.Engine, key Key) (Scheme, error) {
	err := key.check()
	if err != nil {
		return nil, err
	}
	if len(key.Primes) == 0 {
		engine = engine.ForOtherParty()
	}
	n := mont.NewModulus(engine, key.N)
	s := &padded{n: n, e: key.E, x: n.Nat(), block: make([]byte, n.Size()), recovered: make([]byte, n.Size())}
	if len(key.Primes) > 0 {
		s.rejection = newRejection(key)
		s.private, err = newPrivate(engine, n, key)
	}
	return s, err
}

// load reads a signature or a ciphertext into s.x, and reports whether it is in range.
func (s *padded) load(number []byte) bool {
	return len(number) == s.n.Size() && s.n.SetBytes(s.x, number)
}

// applyPublic writes s.x to the public exponent into out.
func (s *padded) applyPublic(out []byte) []byte {
	s.n.ExpPublic(s.x, s.x, s.e)
	s.x.FillBytes(out)
	return out
}

// applyPrivate writes s.x to the private exponent into s.block.
func (s *padded) applyPrivate() ([]byte, error) {
	if err := s.private.apply(s.x); err != nil {
		return nil, err
	}
	s.x.FillBytes(s.block)
	return s.block, nil
}

// pad fills s.block (sections 7.2.1 and 9.2).
func (s *padded) pad(blockType byte, message []byte) error {
	if err := fitsPKCS1(message, s.n.Bits()); err != nil {
		return err
	}
	end := len(s.block) - len(message) - 1
	s.block[0], s.block[1], s.block[end] = 0, blockType, 0
	copy(s.block[end+1:], message)
	padding := s.block[2:end]
	if blockType == encryptionBlock {
		fillNonzero(padding)
		return nil
	}
	for i := range padding {
		padding[i] = 0xff
	}
	return nil
}

func fitsPKCS1(message []byte, modulusBits int) error {
	if needed := len(message) + leastOverhead; needed > (modulusBits+7)/8 {
		return tooBig(needed, modulusBits)
	}
	return nil
}

func tooBig(needed, bits int) error {
	return fmt.Errorf("the digest is too big for an RSA key of %d bits: with its padding it takes %d", bits, 8*needed)
}

func fillNonzero(padding []byte) {
	_, _ = rand.Read(padding) // never fails
	for i := range padding {
		for padding[i] == 0 {
			_, _ = rand.Read(padding[i : i+1])
		}
	}
}

func (s *padded) Sign(message []byte) ([]byte, error) {
	if err := s.pad(signatureBlock, message); err != nil {
		return nil, err
	}
	s.x.SetBytes(s.block)
	return s.applyPrivate()
}

func (s *padded) Verify(message, signature []byte) error {
	if !s.load(signature) {
		return ErrMismatch
	}
	if err := s.pad(signatureBlock, message); err != nil {
		return err
	}
	if !bytes.Equal(s.applyPublic(s.recovered), s.block) {
		return ErrMismatch
	}
	return nil
}

func (s *padded) Encrypt(message []byte) ([]byte, error) {
	if err := s.pad(encryptionBlock, message); err != nil {
		return nil, err
	}
	s.x.SetBytes(s.block)
	return s.applyPublic(s.block), nil
}

func (s *padded) Decrypt(ciphertext []byte) ([]byte, error) {
	if len(ciphertext) < leastOverhead || !s.load(ciphertext) {
		return nil, errDecryption
	}
	block, err := s.applyPrivate()
	if err != nil {
		return nil, err
	}
	start := 0 // after the first zero, found without a branch on the block
	for i := len(block) - 1; i >= 2; i-- {
		start = subtle.ConstantTimeSelect(subtle.ConstantTimeByteEq(block[i], 0), i+1, start)
	}
	wellFormed := subtle.ConstantTimeByteEq(block[0]|(block[1]^encryptionBlock), 0) & subtle.ConstantTimeLessOrEq(leastOverhead, start)
	result, otherStart := s.rejection.substitute(ciphertext)
	subtle.ConstantTimeCopy(wellFormed, result, block)
	// The caller learns the length, but not whose it is.
	return result[secret.Reveal(subtle.ConstantTimeSelect(wellFormed, start, otherStart)):], nil
}
