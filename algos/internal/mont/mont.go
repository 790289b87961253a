// Package mont is arithmetic modulo an odd number by Montgomery's method, for RSA, DSA and FFDH.
//
// Time and memory accesses depend on lengths alone, except where a name says Public. The first use of a
// method may allocate, and later ones do not. A result may share its memory with any operand.
package mont

import (
	"crypto/rand"
	"math/big"
	"math/bits"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/safegcd"
	"sslspeed/algos/internal/secret"
)

// Engine is one implementation of the inner loops.
type Engine struct {
	features isa.Set
	// limbs rounds a length up to one that the engine handles.
	limbs         func(atLeast int) int
	newMultiplier func(m Nat) multiplier
	// gather copies one entry of a table to z, and reads all the others too. There are 4 to 256 entries,
	// in fours.
	gather func(z, table Nat, index uint)
	// newRing, if there is one, offers a ring that is faster than Montgomery's for this modulus, or nil.
	newRing func(m *Modulus) ring
	// ringHasMatrix says that such a ring keeps more of the modulus than Montgomery's constants.
	ringHasMatrix bool
	// newPair, if there is one, offers arithmetic modulo two numbers at once, or nil.
	newPair func(p, q *Modulus) pair
}

// ForOtherParty returns the engine for a modulus that is somebody else's key. It keeps only Montgomery's
// constants, as OpenSSL does with a loaded key.
func (e Engine) ForOtherParty() Engine {
	if e.ringHasMatrix {
		e.newRing = nil
	}
	return e
}

// multiplier multiplies modulo one m, and divides each product by R, the power of two that is just too
// large for m's limbs.
type multiplier interface {
	// mul takes any x, and y below m.
	mul(z, x, y Nat)
	// square squares x, which is below m, one or more times.
	square(z, x Nat, times int)
}

// Kernels lists a kernel for each engine, best first. None is the standard library's.
func Kernels[F any](build func(Engine) F) []kernel.Kernel[F] {
	var kernels []kernel.Kernel[F]
	for _, k := range append(assembly(), kernel.NewPortable(portable())) {
		k.New.features = k.Needs
		kernels = append(kernels, kernel.Kernel[F]{Name: k.Name, Origin: k.Origin, Needs: k.Needs, New: build(k.New)})
	}
	return kernels
}

// Best returns the best engine for a processor with these features.
func Best(features isa.Set) Engine {
	return kernel.Best(Kernels(func(e Engine) Engine { return e }), features)
}

// Modulus is an odd number with what is needed to compute modulo it. It belongs to one goroutine.
// Operands are as long as those from Nat, and below the modulus, unless a method says otherwise.
type Modulus struct {
	multiplier
	engine Engine

	value      *big.Int
	m          Nat
	bits       int
	one, r, rr Nat // 1, R and R², modulo m

	sum, term Nat // scratch
	random    []byte

	// These are made when first needed.
	madePowers *powers
	inverter   *safegcd.Inverter
	words      []uint64
}

// NewModulus prepares value, which must be odd and above 1.
func NewModulus(engine Engine, value *big.Int) *Modulus {
	m := &Modulus{engine: engine, value: value, bits: value.BitLen()}
	m.m = make(Nat, engine.limbs(limbsFor(m.bits))).setInt(value)
	m.multiplier = engine.newMultiplier(m.m)
	m.one, m.r, m.rr, m.sum, m.term = m.Nat(), m.Nat(), m.Nat(), m.Nat(), m.Nat()
	m.random = make([]byte, m.Size())
	m.one[0] = 1
	m.powerOfTwo(m.rr, len(m.m)*limbBits)
	m.Scale(m.r, m.one)
	return m
}

// powerOfTwo sets z to 2ᵉR. It does not divide, since the modulus may be a secret prime.
func (m *Modulus) powerOfTwo(z Nat, e int) {
	clear(z)
	z.setWindow(m.bits-1, 1)
	for range len(z)*limbBits - (m.bits - 1) {
		m.Add(z, z, z)
	}
	for i := bits.Len(uint(e)) - 1; i >= 0; i-- {
		m.square(z, z, 1)
		if e>>i&1 == 1 {
			m.Add(z, z, z)
		}
	}
}

// negatedInverse returns -1/x modulo the limb size, for odd x. Each of Newton's steps doubles the
// number of good bits, from three.
func negatedInverse(x uint) uint {
	inverse := x
	for range 5 {
		inverse *= 2 - x*inverse
	}
	return -inverse
}

// Bits returns the length of the modulus in bits.
func (m *Modulus) Bits() int { return m.bits }

// Size returns the length of the modulus in bytes.
func (m *Modulus) Size() int { return (m.bits + 7) / 8 }

// Nat returns a new zero.
func (m *Modulus) Nat() Nat { return make(Nat, len(m.m)) }

// FromInt returns x, which is below the modulus, as a new operand.
func (m *Modulus) FromInt(x *big.Int) Nat { return m.Nat().setInt(x) }

// SetBytes reads a big-endian number of at most Size bytes, and reports whether it was that and is
// below the modulus.
func (m *Modulus) SetBytes(z Nat, b []byte) bool {
	if len(b) > m.Size() {
		return false
	}
	z.SetBytes(b)
	return below(z, m.m) == 1
}

// Random sets z to a uniformly random number other than zero. Rejected draws say nothing about it.
func (m *Modulus) Random(z Nat) {
	for {
		_, _ = rand.Read(m.random) // never fails
		m.random[0] &= 0xff >> (8*len(m.random) - m.bits)
		if secret.Reveal(m.SetBytes(z, m.random)) && !secret.Reveal(z.IsZero()) {
			return
		}
	}
}

// Add sets z to x + y.
func (m *Modulus) Add(z, x, y Nat) {
	var carry uint
	for i := range m.m {
		z[i], carry = bits.Add(x[i], y[i], carry)
	}
	reduceOnce(z, z, carry, m.m)
}

// Scale sets z to xR, the Montgomery form of x, which need not be below the modulus.
func (m *Modulus) Scale(z, x Nat) { m.mul(z, x, m.rr) }

// Mul sets z to xy/R: the plain product if one factor is scaled, and the scaled product if both are.
// Only y need be below the modulus.
func (m *Modulus) Mul(z, x, y Nat) { m.mul(z, x, y) }

// Reduce sets z to the remainder of x, which has any length.
func (m *Modulus) Reduce(z, x Nat) {
	n := len(m.m)
	at := (len(x) - 1) / n * n
	m.sum.Set(x[at:])
	if at == 0 {
		m.mul(m.sum, m.sum, m.r)
	}
	for at -= n; at >= 0; at -= n {
		m.Scale(m.sum, m.sum)
		m.mul(m.term, x[at:at+n], m.r)
		m.Add(m.sum, m.sum, m.term)
	}
	copy(z, m.sum)
}
