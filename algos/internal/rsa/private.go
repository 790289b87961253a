package rsa

import (
	"errors"
	"math/big"

	"sslspeed/algos/internal/mont"
	"sslspeed/algos/internal/secret"
)

// blindingUses is how many operations one random number blinds, as in OpenSSL. Between them, the pair
// made from it is squared, as Kocher proposed.
const blindingUses = 32

var errInconsistent = errors.New("the RSA result failed its check: the key is inconsistent, or the processor erred")

// private is the private operation: blinded, by the Chinese remainder theorem, and checked.
type private struct {
	n       *mont.Modulus
	e       *big.Int
	factors []factor
	powers  *mont.Batch

	blind, unblind mont.Nat // rᵉ and 1/r, scaled
	usesLeft       int

	blinded, term mont.Nat
}

type factor struct {
	p       *mont.Modulus
	basis   mont.Nat // 1 modulo this prime and 0 modulo the others, scaled modulo n
	residue mont.Nat
}

func newPrivate(engine mont.Engine, n *mont.Modulus, key Key) (*private, error) {
	k := &private{n: n, e: key.E, blind: n.Nat(), unblind: n.Nat(), blinded: n.Nat(), term: n.Nat()}
	var powers []mont.Power
	for i, prime := range key.Primes {
		p := mont.NewModulus(engine, prime.P)
		f := factor{p: p, basis: n.FromInt(big.NewInt(1)), residue: p.Nat()}
		for j, other := range key.Primes {
			if j != i {
				k.multiply(f.basis, n.FromInt(other.P))
			}
		}
		p.Reduce(f.residue, f.basis)
		if !p.Invert(f.residue, f.residue) {
			return nil, errors.New("the RSA primes share a factor")
		}
		k.multiply(f.basis, f.residue)
		n.Scale(f.basis, f.basis)
		k.factors = append(k.factors, f)
		powers = append(powers, mont.Power{Modulus: p, X: f.residue, Exponent: p.FromInt(prime.Exponent)})
	}
	k.powers = mont.NewBatch(powers)
	return k, nil
}

// multiply multiplies z by x, both plain, modulo n.
func (k *private) multiply(z, x mont.Nat) {
	k.term.Set(x)
	k.n.Scale(k.term, k.term)
	k.n.Mul(z, z, k.term)
}

// apply raises x to the private exponent, in place.
func (k *private) apply(x mont.Nat) error {
	if err := k.nextBlinding(); err != nil {
		return err
	}
	n := k.n
	n.Mul(k.blinded, x, k.blind)
	for _, f := range k.factors {
		f.p.Reduce(f.residue, k.blinded)
	}
	k.powers.Raise()
	clear(x)
	for _, f := range k.factors {
		k.term.Set(f.residue)
		n.Mul(k.term, k.term, f.basis)
		n.Add(x, x, k.term)
	}
	// A result that is wrong modulo one prime would give the other away.
	n.ExpPublic(k.term, x, k.e)
	if !secret.Reveal(k.term.Equal(k.blinded)) {
		return errInconsistent
	}
	n.Mul(x, x, k.unblind)
	return nil
}

func (k *private) nextBlinding() error {
	if k.usesLeft == 0 {
		return k.newBlinding()
	}
	k.usesLeft--
	k.n.Mul(k.blind, k.blind, k.blind)
	k.n.Mul(k.unblind, k.unblind, k.unblind)
	return nil
}

func (k *private) newBlinding() error {
	const attempts = 32 // only a modulus with tiny factors needs a second
	for range attempts {
		k.n.Random(k.blind)
		if secret.Reveal(k.n.Invert(k.unblind, k.blind)) {
			k.n.ExpPublic(k.blind, k.blind, k.e)
			k.n.Scale(k.blind, k.blind)
			k.n.Scale(k.unblind, k.unblind)
			k.usesLeft = blindingUses - 1
			return nil
		}
	}
	return errInconsistent
}
