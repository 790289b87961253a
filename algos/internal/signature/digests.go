package signature

import (
	"crypto"
	_ "crypto/md5" // any of these can make a PSS mask
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha3"
	_ "crypto/sha512"
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/rsa"
)

type oid = asn1.ObjectIdentifier

// digestName is what PKCS #1 and the standard library call a digest.
type digestName struct {
	id       string
	oid      oid
	standard crypto.Hash
}

func nistHash(n int) oid { return oid{2, 16, 840, 1, 101, 3, 4, 2, n} }

var digestNames = []digestName{
	{"md2", oid{1, 2, 840, 113549, 2, 2}, 0},
	{"md4", oid{1, 2, 840, 113549, 2, 4}, crypto.MD4},
	{"md5", oid{1, 2, 840, 113549, 2, 5}, crypto.MD5},
	{"mdc2", oid{2, 5, 8, 3, 101}, 0},
	{"rmd160", oid{1, 3, 36, 3, 2, 1}, crypto.RIPEMD160},
	{"sha1", oid{1, 3, 14, 3, 2, 26}, crypto.SHA1},
	{"sha256", nistHash(1), crypto.SHA256},
	{"sha384", nistHash(2), crypto.SHA384},
	{"sha512", nistHash(3), crypto.SHA512},
	{"sha224", nistHash(4), crypto.SHA224},
	{"sha512-224", nistHash(5), crypto.SHA512_224},
	{"sha512-256", nistHash(6), crypto.SHA512_256},
	{"sha3-224", nistHash(7), crypto.SHA3_224},
	{"sha3-256", nistHash(8), crypto.SHA3_256},
	{"sha3-384", nistHash(9), crypto.SHA3_384},
	{"sha3-512", nistHash(10), crypto.SHA3_512},
}

func (d Digest) name() (digestName, error) {
	for _, name := range digestNames {
		if name.id == d.ID {
			return name, nil
		}
	}
	return digestName{}, fmt.Errorf("RSA signatures are not defined for %s", d.ID)
}

// nameOf finds a digest that an RSA-PSS key names. One that is left out is SHA-1.
func nameOf(algorithm oid) (digestName, error) {
	if algorithm == nil {
		return Digest{ID: "sha1"}.name()
	}
	for _, name := range digestNames {
		if name.oid.Equal(algorithm) {
			return name, nil
		}
	}
	return digestName{}, fmt.Errorf("the RSA-PSS key asks for an unknown digest, %v", algorithm)
}

// encodeDigest returns what a PKCS #1 v1.5 signature may hold. The first is what we sign.
func encodeDigest(d Digest) ([][]byte, error) {
	name, err := d.name()
	if err != nil {
		return nil, err
	}
	info := kernel.Must(asn1.Marshal(struct {
		Algorithm pkix.AlgorithmIdentifier
		Sum       []byte
	}{pkix.AlgorithmIdentifier{Algorithm: name.oid, Parameters: asn1.NullRawValue}, d.Sum}))
	if d.ID == "mdc2" { // OpenSSL signs this one as a bare string, and accepts both
		return [][]byte{kernel.Must(asn1.Marshal(d.Sum)), info}, nil
	}
	return [][]byte{info}, nil
}

// pssParameters uses the digest for the mask too, and the given salt, unless the key or the rule says otherwise.
func (k key) pssParameters(d Digest, rule Salt, salt int) (rsa.PSS, error) {
	name, err := d.name()
	if err != nil {
		return rsa.PSS{}, err
	}
	h := rsa.Hash{Hash: d.New(), Size: len(d.Sum), Standard: name.standard}
	pss := rsa.PSS{Digest: h, Mask: h, Salt: salt, OrLonger: true}
	if k.limits != nil {
		pss.Salt, pss.OrLonger = k.limits.salt, rule == AnySalt
	}
	if rule == DigestSalt {
		pss.Salt, pss.OrLonger = h.Size, false
	}
	if k.limits == nil {
		return pss, nil
	}
	switch mask := k.limits.mask; {
	case k.limits.digest.id != d.ID:
		return pss, fmt.Errorf("the RSA-PSS key is for %s alone, not %s", k.limits.digest.id, d.ID)
	case pss.Salt < k.limits.salt:
		return pss, fmt.Errorf("the RSA-PSS key needs a salt of at least %d bytes, and the digest has %d", k.limits.salt, h.Size)
	case mask.id == d.ID:
	case mask.standard.Available():
		pss.Mask = rsa.Hash{Hash: kernel.StandardHash{Hash: mask.standard.New()}, Size: mask.standard.Size(), Standard: mask.standard}
	default:
		return pss, fmt.Errorf("the RSA-PSS key asks for a mask made with %s, which is not supported", mask.id)
	}
	return pss, nil
}
