package rsa

import (
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"math/big"
)

// standard is the standard library's Scheme. Keys under 1024 bits need GODEBUG's rsa1024min=0.
type standard struct {
	key       *rsa.PrivateKey
	rejection *rejection
}

func newStandard(key Key) (Scheme, error) {
	if err := key.check(); err != nil {
		return nil, err
	}
	if key.E.BitLen() > 31 {
		return nil, errors.New("the standard library takes no RSA public exponent over 31 bits")
	}
	s := standard{key: &rsa.PrivateKey{PublicKey: rsa.PublicKey{N: key.N, E: int(key.E.Int64())}, D: key.D}}
	if len(key.Primes) == 0 {
		return s, nil
	}
	s.rejection = newRejection(key)
	for _, prime := range key.Primes {
		s.key.Primes = append(s.key.Primes, prime.P)
	}
	s.key.Precompute()
	return s, s.key.Validate()
}

func (s standard) Sign(message []byte) ([]byte, error) {
	if err := fitsPKCS1(message, s.key.N.BitLen()); err != nil {
		return nil, err
	}
	return rsa.SignPKCS1v15(nil, s.key, 0, message)
}

func (s standard) Verify(message, signature []byte) error {
	if err := fitsPKCS1(message, s.key.N.BitLen()); err != nil {
		return err
	}
	return asMismatch(rsa.VerifyPKCS1v15(&s.key.PublicKey, 0, message, signature))
}

func (s standard) SignPSS(pss PSS, digest []byte) ([]byte, error) {
	if err := s.checkPSS(pss); err != nil {
		return nil, err
	}
	if pss.Salt == 0 { // which it would read as the longest
		return nil, errors.New("the standard library makes no PSS signature without salt")
	}
	return rsa.SignPSS(rand.Reader, s.key, pss.Digest.Standard, digest, &rsa.PSSOptions{SaltLength: pss.Salt})
}

func (s standard) VerifyPSS(pss PSS, digest, signature []byte) error {
	if err := s.checkPSS(pss); err != nil {
		return err
	}
	if pss.OrLonger != (pss.Salt == 0) { // it reads zero as any length, and other lengths as exact
		return errors.New("the standard library cannot hold a PSS salt to this length")
	}
	return asMismatch(rsa.VerifyPSS(&s.key.PublicKey, pss.Digest.Standard, digest, signature, &rsa.PSSOptions{SaltLength: pss.Salt}))
}

func (s standard) checkPSS(pss PSS) error {
	if !pss.Digest.Standard.Available() || pss.Mask.Standard != pss.Digest.Standard {
		return errors.New("the standard library has no PSS with this digest and mask")
	}
	return pss.fits(s.key.N.BitLen())
}

func (s standard) Encrypt(message []byte) ([]byte, error) {
	return rsa.EncryptPKCS1v15(rand.Reader, &s.key.PublicKey, message) //nolint:staticcheck // this is the padding that gets timed
}

// Decrypt adds the work of implicit rejection, which the standard library lacks, though not its secrecy.
func (s standard) Decrypt(ciphertext []byte) ([]byte, error) {
	if len(ciphertext) < leastOverhead || len(ciphertext) != s.key.Size() || new(big.Int).SetBytes(ciphertext).Cmp(s.key.N) >= 0 {
		return nil, errDecryption
	}
	block, start := s.rejection.substitute(ciphertext)
	message, err := rsa.DecryptPKCS1v15(nil, s.key, ciphertext) //nolint:staticcheck // this is the padding that gets timed
	if errors.Is(err, rsa.ErrDecryption) {
		return block[start:], nil
	}
	return message, err
}

func asMismatch(err error) error {
	if errors.Is(err, rsa.ErrVerification) {
		return ErrMismatch
	}
	return err
}
