package curve25519

import "math/bits"

// element is a number modulo 2^255 - 19, in little-endian limbs, and may be any 256 bits. A tight one
// is below 2^255 + 2^32, as every product is: that spares sums and differences a second carry.
// All of the arithmetic takes constant time, and operands may overlap.
type element = [4]uint64

const low63 = 1<<63 - 1

// add takes two tight operands.
func add(z, x, y *element) {
	z0, c := bits.Add64(x[0], y[0], 0)
	z1, c := bits.Add64(x[1], y[1], c)
	z2, c := bits.Add64(x[2], y[2], c)
	z3, c := bits.Add64(x[3], y[3], c)
	z[0], z[1], z[2], z[3] = z0+38&-c, z1, z2, z3
}

// sub takes a tight y.
func sub(z, x, y *element) {
	z0, b := bits.Sub64(x[0], y[0], 0)
	z1, b := bits.Sub64(x[1], y[1], b)
	z2, b := bits.Sub64(x[2], y[2], b)
	z3, b := bits.Sub64(x[3], y[3], b)
	z[0], b = bits.Sub64(z0, 38&-b, 0)
	z[1], b = bits.Sub64(z1, 0, b)
	z[2], b = bits.Sub64(z2, 0, b)
	z[3], _ = bits.Sub64(z3, 0, b)
}

// mulAddSmall sets z to the tight x·small + y, for a small of at most 24 bits.
func mulAddSmall(z, x *element, small uint64, y *element) {
	h0, l0 := bits.Mul64(x[0], small)
	h1, l1 := bits.Mul64(x[1], small)
	h2, l2 := bits.Mul64(x[2], small)
	top, l3 := bits.Mul64(x[3], small)
	l1, c := bits.Add64(l1, h0, 0)
	l2, c = bits.Add64(l2, h1, c)
	l3, c = bits.Add64(l3, h2, c)
	top, _ = bits.Add64(top, 0, c)
	l0, c = bits.Add64(l0, y[0], 0)
	l1, c = bits.Add64(l1, y[1], c)
	l2, c = bits.Add64(l2, y[2], c)
	l3, c = bits.Add64(l3, y[3], c)
	top, _ = bits.Add64(top, 0, c)
	excess, l3 := top<<1|l3>>63, l3&low63
	z[0], c = bits.Add64(l0, 19*excess, 0)
	z[1], c = bits.Add64(l1, 0, c)
	z[2], c = bits.Add64(l2, 0, c)
	z[3], _ = bits.Add64(l3, 0, c)
}

// mul sets z to the tight x·y.
func mul(z, x, y *element) {
	var low element
	var t0, t1, t2, t3 uint64
	for i, limb := range y {
		h0, l0 := bits.Mul64(x[0], limb)
		h1, l1 := bits.Mul64(x[1], limb)
		h2, l2 := bits.Mul64(x[2], limb)
		h3, l3 := bits.Mul64(x[3], limb)
		l0, c := bits.Add64(l0, t0, 0)
		l1, c = bits.Add64(l1, t1, c)
		l2, c = bits.Add64(l2, t2, c)
		l3, c = bits.Add64(l3, t3, c)
		h3, _ = bits.Add64(h3, 0, c)
		low[i] = l0
		t0, c = bits.Add64(l1, h0, 0)
		t1, c = bits.Add64(l2, h1, c)
		t2, c = bits.Add64(l3, h2, c)
		t3, _ = bits.Add64(h3, 0, c)
	}
	mulAddSmall(z, &element{t0, t1, t2, t3}, 38, &low)
}

// square sets z to the tight x², with ten products for mul's sixteen.
func square(z, x *element) {
	h01, t1 := bits.Mul64(x[0], x[1])
	h02, l02 := bits.Mul64(x[0], x[2])
	h03, l03 := bits.Mul64(x[0], x[3])
	h13, l13 := bits.Mul64(x[1], x[3])
	h23, l23 := bits.Mul64(x[2], x[3])
	t2, c := bits.Add64(h01, l02, 0)
	t3, c := bits.Add64(h02, l03, c)
	t4, c := bits.Add64(h03, l13, c)
	t5, c := bits.Add64(h13, l23, c)
	t6, _ := bits.Add64(h23, 0, c)
	h12, l12 := bits.Mul64(x[1], x[2])
	t3, c = bits.Add64(t3, l12, 0)
	t4, c = bits.Add64(t4, h12, c)
	t5, c = bits.Add64(t5, 0, c)
	t6, _ = bits.Add64(t6, 0, c)

	h0, t0 := bits.Mul64(x[0], x[0])
	h1, l1 := bits.Mul64(x[1], x[1])
	h2, l2 := bits.Mul64(x[2], x[2])
	h3, l3 := bits.Mul64(x[3], x[3])
	t7 := t6 >> 63
	t1, t2, t3, t4, t5, t6 = t1<<1, t2<<1|t1>>63, t3<<1|t2>>63, t4<<1|t3>>63, t5<<1|t4>>63, t6<<1|t5>>63
	t1, c = bits.Add64(t1, h0, 0)
	t2, c = bits.Add64(t2, l1, c)
	t3, c = bits.Add64(t3, h1, c)
	t4, c = bits.Add64(t4, l2, c)
	t5, c = bits.Add64(t5, h2, c)
	t6, c = bits.Add64(t6, l3, c)
	t7, _ = bits.Add64(t7, h3, c)
	mulAddSmall(z, &element{t4, t5, t6, t7}, 38, &element{t0, t1, t2, t3})
}
