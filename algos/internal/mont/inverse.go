package mont

import "sslspeed/algos/internal/safegcd"

// Invert sets z to 1/x, and reports whether x has an inverse.
func (m *Modulus) Invert(z, x Nat) bool {
	if m.inverter == nil {
		m.inverter = safegcd.NewInverter(m.value, m.engine.features)
		m.words = make([]uint64, m.inverter.Words())
	}
	x.FillWords(m.words)
	m.inverter.Invert(m.words)
	m.Scale(m.term, x)
	z.SetWords(m.words)
	m.mul(m.term, z, m.term)
	return m.term.Equal(m.one)
}
