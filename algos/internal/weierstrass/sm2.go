package weierstrass

import "sslspeed/algos/internal/secret"

// SM2's signatures, from GB/T 32918.2. The digest is that of the signer's identity hash and then the message.

// SM2Identity returns what is hashed to make the identity hash Z (section 5.5): the length of the
// signer's name in bits, the name, a, b, the generator and the public key, which is encoded.
func (c *Curve) SM2Identity(name string, public []byte) []byte {
	out := []byte{byte(len(name) >> 5), byte(len(name) << 3)}
	out = append(out, name...)
	var a element
	c.field.sub(&a, &a, &element{3})
	out = c.appendNumber(out, &a)
	for _, x := range [...]element{c.b, c.generator.x, c.generator.y} {
		x = c.product(x, element{1})
		out = c.appendNumber(out, &x)
	}
	return append(out, public[1:]...)
}

// SM2Signer makes SM2 signatures (section 6.1).
type SM2Signer struct {
	curve   *Curve
	inverse element // of one more than the private key, in Montgomery form
}

// NewSM2Signer takes a big-endian private key.
func (c *Curve) NewSM2Signer(private []byte) (*SM2Signer, error) {
	d, ok := c.parseScalar(private)
	c.order.add(&d, &d, &element{1})
	if !ok || isZero(&d) {
		return nil, errPrivateKey
	}
	c.order.divide(&d, &c.order.one, &d)
	return &SM2Signer{c, d}, nil
}

// Sign appends a DER signature of the digest, made with a fresh random nonce.
func (key *SM2Signer) Sign(out, digest []byte) []byte {
	c := key.curve
	e := c.digestScalar(digest)
	for {
		// s is (k - r·d)/(1 + d), which is (k + r)/(1 + d) - r.
		var s element
		k, r := c.newNonce()
		c.order.add(&r, &r, &e)
		c.order.add(&k, &k, &r)
		c.order.mul(&s, &k, &key.inverse)
		c.order.sub(&s, &s, &r)
		r, s = secret.Reveal(r), secret.Reveal(s)
		if !isZero(&r) && !secret.Reveal(isZero(&k)) && !isZero(&s) {
			return appendSignature(out, &r, &s)
		}
	}
}

// VerifySM2 reports whether a DER signature is the key's SM2 signature of this digest (section 7.1).
func (key *Verifier) VerifySM2(digest, signature []byte) bool {
	c := key.curve
	r, s, ok := c.parseSignature(signature)
	var t element
	c.order.add(&t, &r, &s)
	if !ok || isZero(&t) {
		return false
	}
	p, e := c.combine(&s, &t, &key.public), c.digestScalar(digest)
	c.order.sub(&r, &r, &e)
	return c.xReducesTo(&p, r)
}
