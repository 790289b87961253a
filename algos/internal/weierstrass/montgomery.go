package weierstrass

import "math/bits"

// Each turn adds a row of the product, then the multiple of the prime that clears the lowest limb.
// The limbs are spelled out, since the compiler keeps neither arrays in registers nor carries across loops.

func (f *field) mul4(z, x, y *element) {
	var t0, t1, t2, t3, t4, c uint64
	for _, limb := range y[:4] {
		h0, l0 := bits.Mul64(x[0], limb)
		h1, l1 := bits.Mul64(x[1], limb)
		h2, l2 := bits.Mul64(x[2], limb)
		h3, l3 := bits.Mul64(x[3], limb)
		l1, c = bits.Add64(l1, h0, 0)
		l2, c = bits.Add64(l2, h1, c)
		l3, c = bits.Add64(l3, h2, c)
		h3, _ = bits.Add64(h3, 0, c)
		t0, c = bits.Add64(t0, l0, 0)
		t1, c = bits.Add64(t1, l1, c)
		t2, c = bits.Add64(t2, l2, c)
		t3, c = bits.Add64(t3, l3, c)
		t4, c = bits.Add64(t4, h3, c)
		overflow, m := c, t0*f.negInverse

		h0, l0 = bits.Mul64(f.prime[0], m)
		h1, l1 = bits.Mul64(f.prime[1], m)
		h2, l2 = bits.Mul64(f.prime[2], m)
		h3, l3 = bits.Mul64(f.prime[3], m)
		l1, c = bits.Add64(l1, h0, 0)
		l2, c = bits.Add64(l2, h1, c)
		l3, c = bits.Add64(l3, h2, c)
		h3, _ = bits.Add64(h3, 0, c)
		_, c = bits.Add64(t0, l0, 0)
		t0, c = bits.Add64(t1, l1, c)
		t1, c = bits.Add64(t2, l2, c)
		t2, c = bits.Add64(t3, l3, c)
		t3, c = bits.Add64(t4, h3, c)
		t4, _ = bits.Add64(overflow, 0, c)
	}
	r0, c := bits.Sub64(t0, f.prime[0], 0)
	r1, c := bits.Sub64(t1, f.prime[1], c)
	r2, c := bits.Sub64(t2, f.prime[2], c)
	r3, c := bits.Sub64(t3, f.prime[3], c)
	keep, _ := bits.Sub64(t4, 0, c)
	z[0] = r0 ^ (r0^t0)&keep
	z[1] = r1 ^ (r1^t1)&keep
	z[2] = r2 ^ (r2^t2)&keep
	z[3] = r3 ^ (r3^t3)&keep
}

func (f *field) mul6(z, x, y *element) {
	var t0, t1, t2, t3, t4, t5, t6, c uint64
	for _, limb := range y[:6] {
		h0, l0 := bits.Mul64(x[0], limb)
		h1, l1 := bits.Mul64(x[1], limb)
		h2, l2 := bits.Mul64(x[2], limb)
		h3, l3 := bits.Mul64(x[3], limb)
		h4, l4 := bits.Mul64(x[4], limb)
		h5, l5 := bits.Mul64(x[5], limb)
		l1, c = bits.Add64(l1, h0, 0)
		l2, c = bits.Add64(l2, h1, c)
		l3, c = bits.Add64(l3, h2, c)
		l4, c = bits.Add64(l4, h3, c)
		l5, c = bits.Add64(l5, h4, c)
		h5, _ = bits.Add64(h5, 0, c)
		t0, c = bits.Add64(t0, l0, 0)
		t1, c = bits.Add64(t1, l1, c)
		t2, c = bits.Add64(t2, l2, c)
		t3, c = bits.Add64(t3, l3, c)
		t4, c = bits.Add64(t4, l4, c)
		t5, c = bits.Add64(t5, l5, c)
		t6, c = bits.Add64(t6, h5, c)
		overflow, m := c, t0*f.negInverse

		h0, l0 = bits.Mul64(f.prime[0], m)
		h1, l1 = bits.Mul64(f.prime[1], m)
		h2, l2 = bits.Mul64(f.prime[2], m)
		h3, l3 = bits.Mul64(f.prime[3], m)
		h4, l4 = bits.Mul64(f.prime[4], m)
		h5, l5 = bits.Mul64(f.prime[5], m)
		l1, c = bits.Add64(l1, h0, 0)
		l2, c = bits.Add64(l2, h1, c)
		l3, c = bits.Add64(l3, h2, c)
		l4, c = bits.Add64(l4, h3, c)
		l5, c = bits.Add64(l5, h4, c)
		h5, _ = bits.Add64(h5, 0, c)
		_, c = bits.Add64(t0, l0, 0)
		t0, c = bits.Add64(t1, l1, c)
		t1, c = bits.Add64(t2, l2, c)
		t2, c = bits.Add64(t3, l3, c)
		t3, c = bits.Add64(t4, l4, c)
		t4, c = bits.Add64(t5, l5, c)
		t5, c = bits.Add64(t6, h5, c)
		t6, _ = bits.Add64(overflow, 0, c)
	}
	r0, c := bits.Sub64(t0, f.prime[0], 0)
	r1, c := bits.Sub64(t1, f.prime[1], c)
	r2, c := bits.Sub64(t2, f.prime[2], c)
	r3, c := bits.Sub64(t3, f.prime[3], c)
	r4, c := bits.Sub64(t4, f.prime[4], c)
	r5, c := bits.Sub64(t5, f.prime[5], c)
	keep, _ := bits.Sub64(t6, 0, c)
	z[0] = r0 ^ (r0^t0)&keep
	z[1] = r1 ^ (r1^t1)&keep
	z[2] = r2 ^ (r2^t2)&keep
	z[3] = r3 ^ (r3^t3)&keep
	z[4] = r4 ^ (r4^t4)&keep
	z[5] = r5 ^ (r5^t5)&keep
}

// mulLong serves eight limbs as well as nine.
func (f *field) mulLong(z, x, y *element) {
	var t [2*maxLimbs + 1]uint64
	var overflow uint64
	for i, limb := range y[:f.limbs] {
		window := (*element)(t[i:])
		productCarry := addRow(window, x, limb)
		primeCarry := addRow(window, &f.prime, window[0]*f.negInverse)
		t[i+maxLimbs], overflow = bits.Add64(productCarry, primeCarry, overflow)
	}
	*z = element(t[f.limbs:])
	// Only eight limbs can overflow, into the ninth.
	if f.limbs < maxLimbs {
		overflow, z[maxLimbs-1] = z[maxLimbs-1], 0
	}
	f.reduceOnce(z, overflow)
}

// addRow adds x times a limb to t, and returns the limb above.
func addRow(t, x *element, limb uint64) (carry uint64) {
	for i := 0; i < maxLimbs; i += 3 {
		t, x := (*[3]uint64)(t[i:]), (*[3]uint64)(x[i:])
		h0, l0 := bits.Mul64(x[0], limb)
		h1, l1 := bits.Mul64(x[1], limb)
		h2, l2 := bits.Mul64(x[2], limb)
		l0, c := bits.Add64(l0, carry, 0)
		l1, c = bits.Add64(l1, h0, c)
		l2, c = bits.Add64(l2, h1, c)
		h2, _ = bits.Add64(h2, 0, c)
		l0, c = bits.Add64(t[0], l0, 0)
		l1, c = bits.Add64(t[1], l1, c)
		l2, c = bits.Add64(t[2], l2, c)
		carry, _ = bits.Add64(h2, 0, c)
		t[0], t[1], t[2] = l0, l1, l2
	}
	return carry
}
