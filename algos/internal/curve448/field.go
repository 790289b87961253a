package curve448

import "math/bits"

// element is a number modulo φ² - φ - 1, where φ is 2²²⁴, in little-endian limbs. It may be any 448 bits.
// All of the arithmetic takes constant time, and operands may overlap.
type element = [7]uint64

// addLimbs adds seven numbers to the limbs of x, and returns the carry.
func addLimbs(z, x *element, y0, y1, y2, y3, y4, y5, y6 uint64) (carry uint64) {
	z[0], carry = bits.Add64(x[0], y0, 0)
	z[1], carry = bits.Add64(x[1], y1, carry)
	z[2], carry = bits.Add64(x[2], y2, carry)
	z[3], carry = bits.Add64(x[3], y3, carry)
	z[4], carry = bits.Add64(x[4], y4, carry)
	z[5], carry = bits.Add64(x[5], y5, carry)
	z[6], carry = bits.Add64(x[6], y6, carry)
	return carry
}

// fold adds top·φ², which is top·(φ + 1), for a top of at most 30 bits. If that carries, little is left.
func fold(z *element, top uint64) {
	top = addLimbs(z, z, top, 0, 0, top<<32, 0, 0, 0)
	var carry uint64
	z[0], carry = bits.Add64(z[0], top, 0)
	z[1], carry = bits.Add64(z[1], 0, carry)
	z[2], carry = bits.Add64(z[2], 0, carry)
	z[3], _ = bits.Add64(z[3], top<<32, carry)
}

func add(z, x, y *element) { fold(z, addLimbs(z, x, y[0], y[1], y[2], y[3], y[4], y[5], y[6])) }

// sub uses that the complement of a number is a constant less that number, so that x - y = ^(^x + y).
func sub(z, x, y *element) {
	t := element{^x[0], ^x[1], ^x[2], ^x[3], ^x[4], ^x[5], ^x[6]}
	add(&t, &t, y)
	z[0], z[1], z[2], z[3], z[4], z[5], z[6] = ^t[0], ^t[1], ^t[2], ^t[3], ^t[4], ^t[5], ^t[6]
}

// addRow sets z to the low limbs of x·factor + y, and returns the limb above them.
func addRow(z, x *element, factor uint64, y *element) (top uint64) {
	h0, l0 := bits.Mul64(x[0], factor)
	h1, l1 := bits.Mul64(x[1], factor)
	h2, l2 := bits.Mul64(x[2], factor)
	h3, l3 := bits.Mul64(x[3], factor)
	l1, c := bits.Add64(l1, h0, 0)
	l2, c = bits.Add64(l2, h1, c)
	l3, c = bits.Add64(l3, h2, c)
	h3, _ = bits.Add64(h3, 0, c)
	h4, l4 := bits.Mul64(x[4], factor)
	h5, l5 := bits.Mul64(x[5], factor)
	top, l6 := bits.Mul64(x[6], factor)
	l4, c = bits.Add64(l4, h3, 0)
	l5, c = bits.Add64(l5, h4, c)
	l6, c = bits.Add64(l6, h5, c)
	top, _ = bits.Add64(top, 0, c)
	return top + addLimbs(z, y, l0, l1, l2, l3, l4, l5, l6)
}

func mulAddSmall(z, x *element, small uint64, y *element) { fold(z, addRow(z, x, small, y)) }

// mul reduces the upper part of the product, a + bφ, by (a + bφ)φ² = (a + bφ) + (b + aφ) + bφ.
func mul(z, x, y *element) {
	var t [14]uint64
	for i := range y {
		window := (*element)(t[i:])
		t[i+7] = addRow(window, x, y[i], window)
	}
	h := (*element)(t[7:])
	join := func(low, high int) uint64 { return h[low]>>32 | h[high]<<32 }
	top := addLimbs(z, (*element)(t[:]), h[0], h[1], h[2], h[3], h[4], h[5], h[6])
	top += addLimbs(z, z, join(3, 4), join(4, 5), join(5, 6), join(6, 0), join(0, 1), join(1, 2), join(2, 3))
	top += addLimbs(z, z, 0, 0, 0, h[3]>>32<<32, h[4], h[5], h[6])
	fold(z, top)
}
