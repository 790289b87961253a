package mont

import (
	"math/big"
	"math/bits"
)

// ring is a form of numbers modulo m that makes a long run of products cheap. Its elements have a
// length of their own. Plain numbers are the Modulus's operands.
type ring interface {
	multiplier
	limbs() int
	enter(z, plain Nat)
	leave(plain, x Nat)
	// mulPlain multiplies a plain number by an element, into a plain number.
	mulPlain(z, plain, y Nat)
}

// montgomery is the ring of scaled numbers, which every engine has.
type montgomery struct {
	multiplier
	one, rr Nat
}

func (r montgomery) limbs() int               { return len(r.one) }
func (r montgomery) enter(z, plain Nat)       { r.mul(z, plain, r.rr) }
func (r montgomery) leave(plain, x Nat)       { r.mul(plain, x, r.one) }
func (r montgomery) mulPlain(z, plain, y Nat) { r.mul(z, plain, y) }

// exponentiator raises to powers with one multiplier.
type exponentiator struct {
	multiplier
	one, sum, term Nat
	table, odd     Nat // the powers that raise and raisePublic look up
}

func newExponentiator(m multiplier, limbs int) exponentiator {
	return exponentiator{multiplier: m, one: make(Nat, limbs), sum: make(Nat, limbs), term: make(Nat, limbs)}
}

// raise sets p.sum to a power of p.term, by fixed windows. The exponent has at most the given bits, and
// lookUp fetches the entry of p.table for one of its windows.
func (p *exponentiator) raise(bits int, lookUp func(z Nat, at, width int)) {
	width, n := windowFor(bits), len(p.one)
	if len(p.table) != n<<width {
		p.table = make(Nat, n<<width)
	}
	power := func(i int) Nat { return p.table[i*n:][:n] }
	copy(power(0), p.one)
	copy(power(1), p.term)
	for i := 2; i < 1<<width; i += 2 {
		p.square(power(i), power(i/2), 1)
		p.mul(power(i+1), power(i), power(1))
	}
	at := (bits - 1) / width * width
	lookUp(p.sum, at, width)
	for at -= width; at >= 0; at -= width {
		lookUp(p.term, at, width)
		p.square(p.sum, p.sum, width)
		p.mul(p.sum, p.sum, p.term)
	}
}

// raisePublic sets p.sum to a power of p.term by sliding windows, and spoils p.term.
func (p *exponentiator) raisePublic(e Nat) {
	const width = 4
	n := len(p.one)
	if p.odd == nil {
		p.odd = make(Nat, n<<(width-1))
	}
	copy(p.odd, p.term)
	p.square(p.term, p.term, 1)
	for at := n; at < len(p.odd); at += n {
		p.mul(p.odd[at:at+n], p.odd[at-n:at], p.term)
	}
	copy(p.sum, p.one)
	done := 0 // p.sum is the power for the bits from here up, or for none while this is zero
	for top := len(e)*limbBits - 1; top >= 0; top-- {
		if e.window(top, 1) == 0 {
			continue
		}
		at := max(top+1-width, 0)
		at += bits.TrailingZeros(e.window(at, width))
		power := p.odd[n*int(e.window(at, top+1-at)/2):][:n]
		if done == 0 {
			copy(p.sum, power)
		} else {
			p.square(p.sum, p.sum, done-at)
			p.mul(p.sum, p.sum, power)
		}
		done, top = at, at
	}
	if done > 0 {
		p.square(p.sum, p.sum, done)
	}
}

// powers is an exponentiator in the engine's best ring for one modulus.
type powers struct {
	exponentiator
	ring   ring
	gather func(z, table Nat, index uint)
}

// powers returns them, and makes them when first needed.
func (m *Modulus) powers() *powers {
	if m.madePowers == nil {
		var r ring
		if m.engine.newRing != nil {
			r = m.engine.newRing(m)
		}
		if r == nil {
			r = &montgomery{m.multiplier, m.one, m.rr}
		}
		m.madePowers = &powers{newExponentiator(r, r.limbs()), r, m.engine.gather}
		r.enter(m.madePowers.one, m.one)
	}
	return m.madePowers
}

// Exp sets z to xᵉ, for a secret e of at most the given bits.
func (m *Modulus) Exp(z, x, e Nat, bits int) {
	p := m.powers()
	p.ring.enter(p.term, x)
	p.raise(bits, func(z Nat, at, width int) { p.gather(z, p.table, e.window(at, width)) })
	p.ring.leave(z, p.sum)
}

// windowFor balances the products that fill the table against those that a wider window saves.
func windowFor(bits int) int {
	switch {
	case bits <= 400:
		return 4
	case bits <= 2048:
		return 5
	}
	return 6
}

// ExpPublic sets z to xᵉ for a public e that is odd and above 1. The time depends on e, but not on x.
func (m *Modulus) ExpPublic(z, x Nat, e *big.Int) {
	p := m.powers()
	p.ring.enter(p.term, x)
	copy(p.sum, p.term)
	squarings := 1
	for i := e.BitLen() - 2; i > 0; i-- {
		if e.Bit(i) == 1 {
			p.square(p.sum, p.sum, squarings)
			p.mul(p.sum, p.sum, p.term)
			squarings = 0
		}
		squarings++
	}
	p.square(p.sum, p.sum, squarings)
	p.ring.mulPlain(z, x, p.sum)
}
