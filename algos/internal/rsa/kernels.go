package rsa

import (
	"crypto"
	"crypto/sha256"
	"fmt"

	"sslspeed/algos/internal/fixedkey"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
)

const messageSize = 36 // an MD5 and a SHA-1 digest, as TLS once signed

// Kernels lists the kernels that sign, verify, encrypt and decrypt with PKCS #1 v1.5.
func Kernels(bits int) []kernel.Kernel[kernel.NewOperation] {
	return fixedkey.Kernels("rsa", bits, Schemes(), openPKCS1)
}

// PSSKernels lists the kernels that sign and verify a SHA-256 digest with PSS and 32 bytes of salt.
func PSSKernels(bits int) []kernel.Kernel[kernel.NewOperation] {
	return fixedkey.Kernels("rsa", bits, Schemes(), openPSS)
}

func fixedKey(v fixedkey.Values, private bool) Key {
	key := Key{N: v.Int("n"), E: v.Int("e")}
	if private {
		key.D, key.Primes = v.Int("d"), []Prime{{v.Int("p"), v.Int("dp")}, {v.Int("q"), v.Int("dq")}}
	}
	return key
}

func openPKCS1(newScheme NewScheme, v fixedkey.Values, op kernel.Operation) (func() error, error) {
	s, err := newScheme(fixedKey(v, op == kernel.Sign || op == kernel.Decrypt))
	if err != nil {
		return nil, err
	}
	message := fixedkey.Message(messageSize)
	switch op {
	case kernel.Sign:
		signature := v.Signatures("signatures")[0]
		sign := func() error {
			result, err := s.Sign(message)
			return fixedkey.Expect(signature, result, err)
		}
		return sign, sign()
	case kernel.Verify:
		return fixedkey.Verifying(s.Verify, messageSize, v.Signatures("signatures"))
	case kernel.Decrypt:
		ciphertext := v["ciphertext"]
		decrypt := func() error {
			result, err := s.Decrypt(ciphertext)
			return fixedkey.Expect(message, result, err)
		}
		return decrypt, decrypt()
	case kernel.Encrypt:
		return func() error { _, err := s.Encrypt(message); return err }, checkEncryption(newScheme, v, s)
	}
	return nil, keyops.Unsupported(op)
}

// checkEncryption makes up for the random padding, which leaves no answer to compare with. An outside
// signature proves the arithmetic, and a round trip the rest.
func checkEncryption(newScheme NewScheme, v fixedkey.Values, public Scheme) error {
	message := fixedkey.Message(messageSize)
	if err := public.Verify(message, v.Signatures("signatures")[0]); err != nil {
		return err
	}
	ciphertext, err := public.Encrypt(message)
	if err != nil {
		return err
	}
	private, err := newScheme(fixedKey(v, true))
	if err != nil {
		return err
	}
	result, err := private.Decrypt(ciphertext)
	return fixedkey.Expect(message, result, err)
}

func sha256PSS() PSS {
	h := Hash{kernel.StandardHash{Hash: sha256.New()}, sha256.Size, crypto.SHA256}
	return PSS{Digest: h, Mask: h, Salt: h.Size}
}

func openPSS(newScheme NewScheme, v fixedkey.Values, op kernel.Operation) (func() error, error) {
	if v["pss"] == nil {
		return nil, fmt.Errorf("no PSS answer for %d bits", v.Int("n").BitLen())
	}
	s, err := newScheme(fixedKey(v, op == kernel.Sign))
	if err != nil {
		return nil, err
	}
	pss := sha256PSS()
	sign := func(digest []byte) ([]byte, error) { return s.SignPSS(pss, digest) }
	verify := func(digest, signature []byte) error { return s.VerifyPSS(pss, digest, signature) }
	return fixedkey.Randomized(op, sign, verify, sha256.Size, v.Signatures("pss"))
}
