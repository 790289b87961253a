// Package signature signs and verifies digests with RSA and DSA keys in PEM, as `openssl dgst` does,
// on the kernels that get timed.
package signature

import (
	"errors"

	"sslspeed/algos/internal/dsa"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/rsa"
)

// ErrMismatch says that a signature is not the key's over this digest.
var ErrMismatch = errors.New("the signature does not match")

var errPSSWithDSA = errors.New("PSS padding needs an RSA key, and this is a DSA key")

// Digest is a hashed message.
type Digest struct {
	ID  string // as the catalogue has it: "sha256", "rmd160"
	Sum []byte
	New kernel.NewHash // PSS hashes some more
}

// Padding is how an RSA signature is padded. An RSA-PSS key uses PSS whether asked to or not.
type Padding struct {
	PSS  bool
	Salt Salt
}

// Salt is a rule for the length of a PSS salt.
type Salt uint8

const (
	// DefaultSalt is exactly the length that the key states. If it states none, it is AnySalt.
	DefaultSalt Salt = iota
	// DigestSalt is exactly as long as the digest.
	DigestSalt
	// AnySalt signs with the key's length or else the digest's, and verifies any that the key allows.
	AnySalt
)

// Chooser says whether a kernel may be used. The best that it accepts is.
type Chooser func(origin kernel.Origin, needs isa.Set) bool

// Sign signs with a private key.
func Sign(keyPEM []byte, d Digest, padding Padding, choose Chooser) ([]byte, error) {
	k, err := parseKey(keyPEM, true)
	if err != nil {
		return nil, err
	}
	if k.dsa != nil {
		scheme, err := k.openDSA(padding.PSS, choose)
		if err != nil {
			return nil, err
		}
		return scheme.Sign(d.Sum)
	}
	scheme, err := k.openRSA(choose)
	if err != nil {
		return nil, err
	}
	if padding.PSS || k.pssOnly {
		// As long as the digest where that fits, which is the most that FIPS 186-5 allows.
		salt := max(0, min(len(d.Sum), rsa.LongestSalt(k.rsa.N.BitLen(), len(d.Sum))))
		parameters, err := k.pssParameters(d, padding.Salt, salt)
		if err != nil {
			return nil, err
		}
		return scheme.SignPSS(parameters, d.Sum)
	}
	encodings, err := encodeDigest(d)
	if err != nil {
		return nil, err
	}
	return scheme.Sign(encodings[0])
}

// Verify checks a signature with a public or a private key.
func Verify(keyPEM []byte, d Digest, padding Padding, signature []byte, choose Chooser) error {
	k, err := parseKey(keyPEM, false)
	if err != nil {
		return err
	}
	if k.dsa != nil {
		err = k.verifyDSA(d, padding, signature, choose)
	} else {
		err = k.verifyRSA(d, padding, signature, choose)
	}
	if errors.Is(err, rsa.ErrMismatch) || errors.Is(err, dsa.ErrMismatch) {
		return ErrMismatch
	}
	return err
}

func (k key) verifyDSA(d Digest, padding Padding, signature []byte, choose Chooser) error {
	scheme, err := k.openDSA(padding.PSS, choose)
	if err != nil {
		return err
	}
	return scheme.Verify(d.Sum, signature)
}

func (k key) verifyRSA(d Digest, padding Padding, signature []byte, choose Chooser) error {
	k.rsa = &rsa.Key{N: k.rsa.N, E: k.rsa.E}
	scheme, err := k.openRSA(choose)
	if err != nil {
		return err
	}
	if padding.PSS || k.pssOnly {
		parameters, err := k.pssParameters(d, padding.Salt, 0)
		if err != nil {
			return err
		}
		return scheme.VerifyPSS(parameters, d.Sum, signature)
	}
	encodings, err := encodeDigest(d)
	for _, encoded := range encodings {
		if err = scheme.Verify(encoded, signature); !errors.Is(err, rsa.ErrMismatch) {
			break
		}
	}
	return err
}

func (k key) openRSA(choose Chooser) (rsa.Scheme, error) { return open(rsa.Schemes(), *k.rsa, choose) }

func (k key) openDSA(pss bool, choose Chooser) (dsa.Scheme, error) {
	if pss {
		return nil, errPSSWithDSA
	}
	return open(dsa.Schemes(), *k.dsa, choose)
}

func open[Key, Scheme any, New ~func(Key) (Scheme, error)](kernels []kernel.Kernel[New], key Key, choose Chooser) (Scheme, error) {
	for _, k := range kernels {
		if choose(k.Origin, k.Needs) {
			return k.New(key)
		}
	}
	var none Scheme
	return none, errors.New("no kernel of the chosen kind can use this key")
}
