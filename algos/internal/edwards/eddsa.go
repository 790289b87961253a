package edwards

import "sslspeed/algos/internal/mont"

// hash sets k to the hash of the domain and the parts, modulo the order.
func (c *Implementation[E]) hash(k mont.Nat, parts ...[]byte) {
	c.hashInput = append(c.hashInput[:0], c.Domain...)
	for _, part := range parts {
		c.hashInput = append(c.hashInput, part...)
	}
	c.digest(c.hashOutput, c.hashInput)
	c.reduce(k, c.hashOutput)
}

// NewKey follows RFC 8032, sections 5.1.5 and 5.2.5.
func (c *Implementation[E]) NewKey(seed []byte) Key {
	size, order := len(c.Base), c.order
	expanded, public, private := make([]byte, 2*size), make([]byte, size), order.Nat()
	c.digest(expanded, seed)
	c.setPrivate(private, expanded)
	c.encode(public, c.multiplyBase(private))
	order.Scale(private, private)

	signature, nonce, s := make([]byte, 2*size), order.Nat(), order.Nat()
	return Key{public, func(out, message []byte) []byte { // sections 5.1.6 and 5.2.6
		c.hash(nonce, expanded[size:], message)
		c.encode(signature[:size], c.multiplyBase(nonce))
		c.hash(s, signature[:size], public, message)
		order.Mul(s, s, private)
		order.Add(s, s, nonce)
		sum := toWide(s)
		writeWords(signature[size:], sum[:size/8])
		return append(out, signature...)
	}}
}

// Verify follows sections 5.1.7 and 5.2.7, and keeps nothing of the public key. Like OpenSSL, it checks
// sB = R + kA as it stands for Ed25519, and times the cofactor for Ed448, where the isogeny does that.
//
// The equation is first multiplied by a v for which both v and vk are half as long as the order, which
// halves the doublings. The idea is from Antipa and others, "Accelerated verification of ECDSA
// signatures", and for EdDSA from Pornin's "Optimized lattice basis reduction in dimension 2".
func (c *Implementation[E]) Verify(public, message, signature []byte) bool {
	size := len(c.Base)
	if len(public) != size || len(signature) != 2*size || !c.readScalar(c.response, signature[size:]) {
		return false
	}
	if c.isIdentity == nil {
		c.isIdentity = c.newPublicSum(c.generator())
	}
	if !c.decodeTwo([2][]byte{public, signature[:size]}) {
		return false
	}
	c.hash(c.product, signature[:size], public, message)
	// The points may have any order that divides the curve's, and v is odd, so the equation is the same.
	u, v, opposite := shortMultiple(toWide(c.product), c.orderWords.times(c.Cofactor))
	c.product.SetWords(v[:size/8])
	c.order.Scale(c.product, c.product)
	c.order.Mul(c.product, c.product, c.response)
	return c.isIdentity(toWide(c.product), [2]term[E]{{&c.points[0], u, !opposite}, {&c.points[1], v, true}})
}
