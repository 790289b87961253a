package gf256

import "math/bits"

// Map is any function of a byte.
type Map func(x byte) byte

// Rotation rotates a byte left.
func Rotation(n int) Map { return func(x byte) byte { return bits.RotateLeft8(x, n) } }

// Plus adds a constant.
func Plus(constant byte) Map { return func(x byte) byte { return x ^ constant } }

// Circulant adds up a byte's rotations to the left, one for each bit of taps.
func Circulant(taps byte) Map {
	return func(x byte) byte { return Field(0x101).Multiply(taps, x) }
}

// Invert gives the inverse in the field, or 0 for 0.
func (f Field) Invert(x byte) byte { return f.Power(x, 254) }

// Then is m followed by each of the others.
func (m Map) Then(others ...Map) Map {
	return func(x byte) byte {
		x = m(x)
		for _, next := range others {
			x = next(x)
		}
		return x
	}
}

// Linear is an affine map without its constant.
func (m Map) Linear() Map { return m.Then(Plus(m(0))) }

// Tabulated is m, worked out once for every byte.
func (m Map) Tabulated() Map {
	var table [256]byte
	for x := range table {
		table[x] = m(byte(x))
	}
	return func(x byte) byte { return table[x] }
}

// Inverse undoes a permutation.
func (m Map) Inverse() Map {
	var table [256]byte
	for x := range table {
		table[m(byte(x))] = byte(x)
	}
	return func(x byte) byte { return table[x] }
}
