package mont

// FixedBase holds a base raised to every value of every window of an exponent, so that a power takes
// one product for each window and no squaring.
type FixedBase struct {
	*powers
	width int
	rows  []Nat
}

// NewFixedBase makes the table for exponents of at most the given bits, cut into windows of 2 to 8 bits.
func (m *Modulus) NewFixedBase(base Nat, bits, width int) *FixedBase {
	f := &FixedBase{powers: m.powers(), width: width}
	n := len(f.one)
	f.ring.enter(f.term, base)
	for at := 0; at < bits; at += width {
		row := make(Nat, n<<width)
		copy(row, f.one)
		for i := n; i < len(row); i += n {
			f.mul(row[i:i+n], row[i-n:i], f.term)
		}
		f.mul(f.term, row[len(row)-n:], f.term)
		f.rows = append(f.rows, row)
	}
	return f
}

// Exp sets z to the base raised to a secret e.
func (f *FixedBase) Exp(z, e Nat) {
	f.gather(f.sum, f.rows[0], e.window(0, f.width))
	for i := 1; i < len(f.rows); i++ {
		f.gather(f.term, f.rows[i], e.window(i*f.width, f.width))
		f.mul(f.sum, f.sum, f.term)
	}
	f.ring.leave(z, f.sum)
}

// ExpPublicPair sets z to the base raised to e, times xᵈ, for public exponents.
func (f *FixedBase) ExpPublicPair(z, e, x, d Nat) {
	f.ring.enter(f.term, x)
	f.raisePublic(d)
	for i := range f.rows {
		f.mul(f.sum, f.sum, f.entry(i, e))
	}
	f.ring.leave(z, f.sum)
}

func (f *FixedBase) entry(row int, e Nat) Nat {
	n := len(f.one)
	return f.rows[row][n*int(e.window(row*f.width, f.width)):][:n]
}
