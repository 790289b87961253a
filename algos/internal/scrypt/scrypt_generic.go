package scrypt

import "math/bits"

func mixGeneric(dst, x, y []block) {
	var state block
	for i := range state {
		state[i] = x[len(x)-1][i] ^ y[len(x)-1][i]
	}
	for n := range x {
		salsa(&state, &x[n], &y[n])
		dst[n/2+n%2*len(x)/2] = state
	}
}

// salsa replaces s with Salsa20/8 of s XOR x XOR y (section 3). Its variables have the standard's numbers.
func salsa(s, x, y *block) {
	for i := range s {
		s[i] ^= x[i] ^ y[i]
	}
	v0, v5, v10, v15, v4, v9, v14, v3 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	v8, v13, v2, v7, v12, v1, v6, v11 := s[8], s[9], s[10], s[11], s[12], s[13], s[14], s[15]
	for range 4 {
		v0, v4, v8, v12 = quarterRound(v0, v4, v8, v12)
		v5, v9, v13, v1 = quarterRound(v5, v9, v13, v1)
		v10, v14, v2, v6 = quarterRound(v10, v14, v2, v6)
		v15, v3, v7, v11 = quarterRound(v15, v3, v7, v11)
		v0, v1, v2, v3 = quarterRound(v0, v1, v2, v3)
		v5, v6, v7, v4 = quarterRound(v5, v6, v7, v4)
		v10, v11, v8, v9 = quarterRound(v10, v11, v8, v9)
		v15, v12, v13, v14 = quarterRound(v15, v12, v13, v14)
	}
	s[0], s[1], s[2], s[3] = s[0]+v0, s[1]+v5, s[2]+v10, s[3]+v15
	s[4], s[5], s[6], s[7] = s[4]+v4, s[5]+v9, s[6]+v14, s[7]+v3
	s[8], s[9], s[10], s[11] = s[8]+v8, s[9]+v13, s[10]+v2, s[11]+v7
	s[12], s[13], s[14], s[15] = s[12]+v12, s[13]+v1, s[14]+v6, s[15]+v11
}

func quarterRound(a, b, c, d uint32) (_, _, _, _ uint32) {
	b ^= bits.RotateLeft32(a+d, 7)
	c ^= bits.RotateLeft32(b+a, 9)
	d ^= bits.RotateLeft32(c+b, 13)
	return a ^ bits.RotateLeft32(d+c, 18), b, c, d
}
