package weierstrass

import (
	"crypto/rand"

	"sslspeed/algos/internal/secret"
)

// Signer makes ECDSA signatures (FIPS 186-5, section 6.4.1).
type Signer struct {
	curve   *Curve
	private element // in Montgomery form
}

// NewSigner takes a big-endian private key.
func (c *Curve) NewSigner(private []byte) (*Signer, error) {
	d, ok := c.parseScalar(private)
	if !ok {
		return nil, errPrivateKey
	}
	c.order.mul(&d, &d, &c.order.rr)
	return &Signer{c, d}, nil
}

// digestScalar takes as many of the digest's first bits as the order has.
func (c *Curve) digestScalar(digest []byte) element {
	digest = digest[:min(len(digest), c.size())]
	e := fromBytes(digest)
	if excess := 8*len(digest) - c.bits; excess > 0 {
		var above uint64
		for i := len(e) - 1; i >= 0; i-- {
			e[i], above = e[i]>>excess|above<<(64-excess), e[i]
		}
	}
	c.order.reduceOnce(&e, 0)
	return e
}

// newNonce returns a random scalar k, by rejection (FIPS 186-5, appendix A.3.2), and the x of k times
// the generator, modulo the order.
func (c *Curve) newNonce() (k, x element) {
	var room [8 * maxLimbs]byte
	random := room[:c.size()]
	for ok := false; !ok; {
		_, _ = rand.Read(random) // it never fails
		random[0] &= 0xff >> (8*len(random) - c.bits)
		k, ok = c.parseScalar(random)
	}
	p := c.multiplyGenerator(&k)
	x = c.affineX(&p)
	c.order.reduceOnce(&x, 0)
	return k, x
}

// Sign appends a DER signature of the digest, made with a fresh random nonce.
func (key *Signer) Sign(out, digest []byte) []byte {
	c := key.curve
	e := c.digestScalar(digest)
	for {
		var s element
		k, r := c.newNonce()
		c.order.mul(&s, &r, &key.private)
		c.order.add(&s, &s, &e)
		c.order.divide(&s, &s, &k)
		r, s = secret.Reveal(r), secret.Reveal(s)
		if !isZero(&r) && !isZero(&s) {
			return appendSignature(out, &r, &s)
		}
	}
}

// Verifier checks ECDSA signatures (FIPS 186-5, section 6.4.2). It holds the public point and no more.
type Verifier struct {
	curve  *Curve
	public jacobian
}

// NewVerifier takes a public key's uncompressed encoding.
func (c *Curve) NewVerifier(public []byte) (*Verifier, error) {
	p, ok := c.parsePoint(public)
	if !ok {
		return nil, errPublicKey
	}
	return &Verifier{c, p}, nil
}

// Verify reports whether a DER signature is the key's, of this digest.
func (key *Verifier) Verify(digest, signature []byte) bool {
	c := key.curve
	r, s, ok := c.parseSignature(signature)
	if !ok {
		return false
	}
	var u, v element
	e := c.digestScalar(digest)
	c.order.divide(&s, &c.order.one, &s)
	c.order.mul(&u, &e, &s)
	c.order.mul(&v, &r, &s)
	p := c.combine(&u, &v, &key.public)
	return c.xReducesTo(&p, r)
}
