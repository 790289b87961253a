package kerneltest

import "math/rand/v2"

// Coefficients returns 256 numbers of at most bound in magnitude, which depend on the seed alone. Two
// seeds in three give only the extremes, in runs of a power of two, to provoke a transform's overflow.
func Coefficients[C int16 | int32](seed int, bound C) []C {
	random, all := rand.New(rand.NewPCG(uint64(seed), 0)), make([]C, 256)
	for i := range all {
		switch seed % 3 {
		case 0:
			all[i] = C(random.Int64N(2*int64(bound)+1) - int64(bound))
		case 1:
			all[i] = bound - 2*bound*C(i>>(seed/3%9)&1)
		default:
			all[i] = bound - 2*bound*C(random.IntN(2))
		}
	}
	return all
}

// AddProduct adds a × b to sum by the schoolbook method, modulo X²⁵⁶ + 1 alone.
func AddProduct[C int16 | int32](sum *[256]int64, a, b []C) {
	for i, x := range a[:256] {
		for j, y := range b[:256] {
			sum[(i+j)%256] += int64(x) * int64(y) * int64(1-(i+j)/256*2)
		}
	}
}
