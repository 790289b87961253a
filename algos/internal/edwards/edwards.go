// Package edwards is key agreement (RFC 7748) and EdDSA (RFC 8032) for either of their curves, over
// whichever arithmetic the curve's own package supplies. Whatever touches a private key or a nonce takes
// constant time.
//
// All sums of points are on a curve -x² + y² = 1 + dx²y², where they are cheapest. Ed448's points get
// there and back by the isogenies of Hamburg's "Twisting Edwards curves with isogenies".
package edwards

import (
	"errors"
	"math"
	"math/big"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/mont"
	"sslspeed/algos/internal/safegcd"
	"sslspeed/algos/internal/secret"
)

// Curve is the operations of one curve. It belongs to one goroutine. Keys have the lengths that the
// standards give them.
type Curve interface {
	// Agree computes the secret that a private key shares with a public one.
	Agree(shared, private, public []byte) error
	// PublicKey computes what Agree would for the base point, but faster.
	PublicKey(public, private []byte)
	// NewKey derives a signing key from its seed.
	NewKey(seed []byte) Key
	// Verify reports whether a signature is that of the public key, over this message.
	Verify(public, message, signature []byte) bool
}

// Key is a signing key, which shares its Curve's goroutine.
type Key struct {
	Public []byte
	// Sign appends the signature of a message.
	Sign func(out, message []byte) []byte
}

// Spec is a curve as the standards define it.
type Spec[E Element] struct {
	Field        Field[E]
	Prime, Order *big.Int
	Cofactor     uint64
	// A24 is (A+2)/4, for the Montgomery curve's A.
	A24 uint64
	// A and D are those of the Edwards curve ax² + y² = 1 + dx²y². A is 1 or -1.
	A int64
	D *big.Rat
	// Base is the encoded generator.
	Base []byte
	// NewHash returns a function that fills out, which is as long as a signature. In a signature, its
	// input starts with Domain.
	NewHash func(features isa.Set) func(out, input []byte)
	Domain  string
}

// Point is (X/Z, Y/Z), with T = XY/Z. All four are tight.
type Point[E Element] = [4]E

// The coordinates of a Point.
const (
	atX = iota
	atY
	atZ
	atT
)

// Implementation is a Curve whose arithmetic can be replaced, part by part.
type Implementation[E Element] struct {
	Spec[E]
	calculator[E]
	scalars

	ladder  func(p *Point[E], inputs *[2]E)
	rootTwo func(p *Point[E])
	// The sums have tables, so each is made when it is first needed.
	newSecretSum func(generator Point[E]) secretSum[E]
	newPublicSum func(generator Point[E]) publicSum[E]
	secretSum    secretSum[E]
	isIdentity   publicSum[E]
	digest       func(out, input []byte)

	a, d, twiceTwistedD, rootOfMinusOne E

	// Room for what would otherwise be allocated.
	points     [2]Point[E]
	inputs     [2]E
	hashInput  []byte
	hashOutput []byte
}

// New sets up a curve in portable code. The features serve hashing, inversion and arithmetic on scalars.
func New[E Element](spec Spec[E], features isa.Set) *Implementation[E] {
	c := &Implementation[E]{Spec: spec, digest: spec.NewHash(features), hashOutput: make([]byte, 2*len(spec.Base))}
	c.calculator = calculator[E]{field: spec.Field, prime: fromInt[E](spec.Prime), divider: safegcd.New(spec.Prime, features)}
	c.scalars = newScalars(mont.Best(features), spec.Order)
	residue := func(x *big.Int) E { return fromInt[E](new(big.Int).Mod(x, spec.Prime)) }
	c.a, c.d = residue(big.NewInt(spec.A)), c.divide(residue(spec.D.Num()), residue(spec.D.Denom()))
	twistedD := c.d
	if c.isogenous() {
		twistedD = c.sub(c.d, small[E](1))
	} else {
		c.rootOfMinusOne = residue(new(big.Int).ModSqrt(big.NewInt(-1), spec.Prime))
	}
	c.twiceTwistedD = c.add(twistedD, twistedD)
	c.UseLimbs(PortableLimbs(spec))
	return c
}

// isogenous says whether sums are made on another curve than the standard's.
func (c *Implementation[E]) isogenous() bool { return c.A == 1 }

// clamp reads a private scalar: a multiple of the cofactor that is exactly as long as the prime.
func (c *Implementation[E]) clamp(encoded []byte) E {
	k := c.readElement(encoded)
	k[0] &^= c.Cofactor - 1
	k[len(k)-1] |= 1 << ((c.Prime.BitLen() - 1) % 64)
	return k
}

// readElement reads as many bits as the prime has.
func (c *Implementation[E]) readElement(encoded []byte) (x E) {
	readWords(words(&x), encoded)
	x[len(x)-1] &= math.MaxUint64 >> (64*len(x) - c.Prime.BitLen())
	return x
}

var errLowOrder = errors.New("the public key has a small order")

// Agree follows RFC 7748, sections 5 and 6.
func (c *Implementation[E]) Agree(shared, private, public []byte) error {
	// The pair changes places wherever a bit differs from the one above. The lowest is zero, so it ends in order.
	var swaps E
	k, above := c.clamp(private), uint64(0)
	for i := len(k) - 1; i >= 0; i-- {
		swaps[i] = k[i] ^ (k[i]>>1 | above<<63)
		above = k[i]
	}
	p, u, one := &c.points[0], c.readElement(public), small[E](1)
	*p, c.inputs = Point[E]{one, small[E](0), u, one}, [2]E{u, swaps}
	c.ladder(p, &c.inputs)
	x := c.divide(p[0], p[1])
	writeWords(shared, words(&x))
	var set uint64
	for _, word := range words(&x) {
		set |= word
	}
	if secret.Reveal(set == 0) { // which depends on the public key alone
		return errLowOrder
	}
	return nil
}

// generator returns the base point, on the curve where sums are made.
func (c *Implementation[E]) generator() Point[E] {
	if !c.decodeTwo([2][]byte{c.Base, c.Base}) {
		panic("the base point is not on the curve")
	}
	return c.points[0]
}

// multiplyBase returns a secret multiple of the base point, on the standard's Edwards curve.
func (c *Implementation[E]) multiplyBase(k mont.Nat) *Point[E] {
	if c.secretSum == nil {
		c.secretSum = c.newSecretSum(c.generator())
	}
	p := &c.points[0]
	if !c.isogenous() {
		c.secretSum(p, toWide(k))
		return p
	}
	c.order.Mul(c.product, k, c.quarter) // since the isogenies multiply by 4
	c.secretSum(p, toWide(c.product))
	c.isogeny(p, fromTwisted)
	return p
}

// setPrivate sets k to a private scalar, modulo the order.
func (c *Implementation[E]) setPrivate(k mont.Nat, encoded []byte) {
	clamped := c.clamp(encoded)
	k.SetWords(words(&clamped))
	c.order.Reduce(k, k)
}

// PublicKey goes by way of the Edwards curve, and the maps of RFC 7748, sections 4.1 and 4.2.
func (c *Implementation[E]) PublicKey(public, private []byte) {
	var u E
	c.setPrivate(c.response, private)
	p := c.multiplyBase(c.response)
	if c.isogenous() {
		u = c.divide(c.mul(p[atY], p[atY]), c.mul(p[atX], p[atX]))
	} else {
		u = c.divide(c.add(p[atZ], p[atY]), c.sub(p[atZ], p[atY]))
	}
	writeWords(public, words(&u))
}
