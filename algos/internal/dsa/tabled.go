package dsa

import (
	"sslspeed/algos/internal/mont"

	"sslspeed/algos/internal/secret"
)

// Signing reads a whole row of its table for each window, to hide the nonce, so its rows are shorter.
const (
	secretWindow = 5
	publicWindow = 6
)

// tabled is our own Scheme. It has tables for the group, with which a power of g needs no squaring,
// and keeps nothing of the public key but the number.
type tabled struct {
	p, q             *mont.Modulus
	x                mont.Nat // scaled
	y                mont.Nat
	secretG, publicG *mont.FixedBase

	power                mont.Nat // modulo p
	k, r, s, z           mont.Nat // modulo q
	rBytes, sBytes, pair []byte
}

func newTabled(engine mont.Engine, key Key) (Scheme, error) {
	if err := key.check(); err != nil {
		return nil, err
	}
	p, q := mont.NewModulus(engine, key.P), mont.NewModulus(engine, key.Q)
	t := &tabled{
		p: p, q: q, y: p.Nat(), power: p.Nat(), k: q.Nat(), r: q.Nat(), s: q.Nat(), z: q.Nat(),
		rBytes: make([]byte, q.Size()), sBytes: make([]byte, q.Size()),
	}
	g := p.FromInt(key.G)
	if key.X != nil {
		t.x, t.secretG = q.FromInt(key.X), p.NewFixedBase(g, q.Bits(), secretWindow)
		t.secretG.Exp(t.y, t.x)
		q.Scale(t.x, t.x)
	}
	if key.Y != nil {
		t.y = p.FromInt(key.Y)
	}
	t.publicG = p.NewFixedBase(g, q.Bits(), publicWindow)
	return t, nil
}

// Sign follows section 4.6: r = gᵏ mod p mod q and s = (z + xr)/k.
func (t *tabled) Sign(digest []byte) ([]byte, error) {
	const attempts = 8 // with sound parameters, a second is never needed
	q := t.q
	t.z.SetBytes(leftmost(digest, q.Size()))
	q.Reduce(t.z, t.z)
	for range attempts {
		q.Random(t.k)
		t.secretG.Exp(t.power, t.k)
		q.Reduce(t.r, t.power)
		q.Mul(t.s, t.r, t.x)
		q.Add(t.s, t.s, t.z)
		invertible := q.Invert(t.k, t.k)
		q.Scale(t.k, t.k)
		q.Mul(t.s, t.s, t.k)
		secret.RevealAll(t.r) // the signature
		secret.RevealAll(t.s)
		if secret.Reveal(invertible) && !t.r.IsZero() && !t.s.IsZero() {
			t.r.FillBytes(t.rBytes)
			t.s.FillBytes(t.sBytes)
			t.pair = encode(t.pair, t.rBytes, t.sBytes)
			return t.pair, nil
		}
	}
	return nil, errParameters
}

// Verify follows section 4.7: r must be g^(z/s) · y^(r/s) mod p mod q.
func (t *tabled) Verify(digest, signature []byte) error {
	q := t.q
	r, s, ok := decode(signature)
	if !ok || !q.SetBytes(t.r, r) || !q.SetBytes(t.s, s) || t.r.IsZero() || !q.Invert(t.s, t.s) {
		return ErrMismatch
	}
	q.Scale(t.s, t.s)
	t.z.SetBytes(leftmost(digest, q.Size()))
	q.Mul(t.z, t.z, t.s)
	q.Mul(t.s, t.r, t.s)
	t.publicG.ExpPublicPair(t.power, t.z, t.y, t.s)
	q.Reduce(t.k, t.power)
	if !t.k.Equal(t.r) {
		return ErrMismatch
	}
	return nil
}
