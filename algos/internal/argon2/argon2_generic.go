package argon2

import "math/bits"

func mixGeneric(dst, x, y, old *block) {
	var r block
	for i := range r {
		r[i] = x[i] ^ y[i]
		dst[i] = old[i] ^ r[i]
	}
	// The block is an 8 by 8 matrix of pairs of words.
	for row := range 8 {
		permute(&r, 16*row, 2)
	}
	for column := range 8 {
		permute(&r, 2*column, 16)
	}
	for i := range r {
		dst[i] ^= r[i]
	}
}

// permute is P (section 3.6), on eight pairs of words that lie stride apart.
func permute(r *block, first, stride int) {
	pair := func(i int) *[2]uint64 { return (*[2]uint64)(r[first+i*stride:]) }
	s0, s1, s2, s3, s4, s5, s6, s7 := pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)
	gb(&s0[0], &s2[0], &s4[0], &s6[0])
	gb(&s0[1], &s2[1], &s4[1], &s6[1])
	gb(&s1[0], &s3[0], &s5[0], &s7[0])
	gb(&s1[1], &s3[1], &s5[1], &s7[1])
	gb(&s0[0], &s2[1], &s5[0], &s7[1])
	gb(&s0[1], &s3[0], &s5[1], &s6[0])
	gb(&s1[0], &s3[1], &s4[0], &s6[1])
	gb(&s1[1], &s2[0], &s4[1], &s7[0])
}

func gb(pa, pb, pc, pd *uint64) {
	a := multiplyAdd(*pa, *pb)
	d := bits.RotateLeft64(*pd^a, -32)
	c := multiplyAdd(*pc, d)
	b := bits.RotateLeft64(*pb^c, -24)
	a = multiplyAdd(a, b)
	d = bits.RotateLeft64(d^a, -16)
	c = multiplyAdd(c, d)
	*pa, *pb, *pc, *pd = a, bits.RotateLeft64(b^c, -63), c, d
}

func multiplyAdd(x, y uint64) uint64 { return x + y + 2*uint64(uint32(x))*uint64(uint32(y)) }
