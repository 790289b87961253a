package binding

import (
	"crypto/ecdh"
	"errors"

	"github.com/cloudflare/circl/dh/x448"
)

// hybrids has each one's parts, in the order in which TLS joins them.
var hybrids = map[string][2]string{
	"x25519mlkem768": {"ml-kem-768", "X25519"}, "x448mlkem1024": {"ml-kem-1024", "X448"},
	"secp256r1mlkem768": {"nistp256", "ml-kem-768"}, "secp384r1mlkem1024": {"nistp384", "ml-kem-1024"},
}

// hybridKey has Go's libraries encapsulate to a public key that the library made.
func hybridKey(id string, public []byte) (Key, bool) {
	k := Key{Public: public}
	for _, name := range hybrids[id] {
		part, isLattice := latticeKEMKey(name)
		encapsulate := encapsulateOnLattice
		if !isLattice {
			part, _ = curveKey(name)
			encapsulate = encapsulateOnCurve
		}
		if len(public) < len(part.Public) {
			return k, false
		}
		ciphertext, secret, err := encapsulate(name, public[:len(part.Public)])
		if err != nil {
			return k, false
		}
		public = public[len(part.Public):]
		k.ciphertext, k.secret = append(k.ciphertext, ciphertext...), append(k.secret, secret...)
	}
	return k, len(public) == 0
}

func encapsulateOnLattice(name string, public []byte) (ciphertext, secret []byte, err error) {
	scheme := latticeKEMs[name]()
	key, err := scheme.UnmarshalBinaryPublicKey(public)
	if err != nil {
		return nil, nil, err
	}
	return scheme.Encapsulate(key)
}

// encapsulateOnCurve is an exchange with the curve's fixed key, whose public half is the ciphertext.
func encapsulateOnCurve(name string, public []byte) (ciphertext, secret []byte, err error) {
	ours, _ := curveKey(name)
	if name == "X448" {
		var shared x448.Key
		if !x448.Shared(&shared, (*x448.Key)(ours.Private), (*x448.Key)(public)) {
			return nil, nil, errors.New("a point of low order")
		}
		return ours.Public, shared[:], nil
	}
	curve := map[string]ecdh.Curve{"X25519": ecdh.X25519(), "nistp256": ecdh.P256(), "nistp384": ecdh.P384()}[name]
	private, err := curve.NewPrivateKey(ours.Private)
	if err != nil {
		return nil, nil, err
	}
	theirs, err := curve.NewPublicKey(public)
	if err != nil {
		return nil, nil, err
	}
	secret, err = private.ECDH(theirs)
	return ours.Public, secret, err
}
