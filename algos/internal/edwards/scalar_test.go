package edwards

import (
	"math/big"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

func (w *wide) toInt() *big.Int { return kerneltest.FromLimbs(w[:]) }

func wideOf(x *big.Int) wide { return wide(kerneltest.ToLimbs(x, len(wide{}))) }

func TestShortMultiple(t *testing.T) {
	for _, size := range []int{32, 56} {
		n := new(big.Int).SetBytes(kerneltest.Random(1, size))
		n.SetBit(n, 8*size-1, 1).SetBit(n, 0, 0)
		awkward := append(kerneltest.Residues(n, 300), new(big.Int).Rsh(n, 1), new(big.Int).Div(n, big.NewInt(3)))
		const ordinary = 1000
		lengths := 0
		for i := range ordinary + len(awkward) {
			k := new(big.Int).SetBytes(kerneltest.Random(2+i, size-1))
			if i >= ordinary {
				k = awkward[i-ordinary]
			}
			u, v, opposite := shortMultiple(wideOf(k), wideOf(n))
			want := new(big.Int).Mul(v.toInt(), k)
			if opposite {
				want.Neg(want)
			}
			if want.Sub(want, u.toInt()).Mod(want, n).Sign() != 0 || v[0]&1 == 0 || v.bitLen() > 8*size-8 || u.bitLen() > 8*size {
				t.Fatalf("%x gave %x, %x, %v", k, u, v, opposite)
			}
			if i < ordinary {
				lengths += max(u.bitLen(), v.bitLen())
			}
		}
		if mean := lengths / ordinary; mean > 4*size+1 {
			t.Errorf("%d bytes: the multiples have %d bits on average", size, mean)
		}
	}
}

func TestSparseDigits(t *testing.T) {
	var d sparseDigits
	for i, k := range kerneltest.Residues(new(big.Int).Lsh(big.NewInt(1), 448), 500) {
		from, width, number := []int{0, 127, 223}[i%3], 4+i%7, wideOf(k)
		length := 448 - 2*from
		count, got := d.set(&number, from, length, width), new(big.Int)
		for at := count - 1; at >= 0; at-- {
			if digit := int(d[at]); digit != 0 && (digit%2 == 0 || max(digit, -digit) >= 1<<(width-1)) {
				t.Fatalf("%x has the digit %d at width %d", k, digit, width)
			}
			got.Lsh(got, 1).Add(got, big.NewInt(int64(d[at])))
		}
		want := new(big.Int).Rsh(k, uint(from))
		if want.Mod(want, new(big.Int).Lsh(big.NewInt(1), uint(length))).Cmp(got) != 0 {
			t.Fatalf("%d bits of %x from %d came to %x", length, k, from, got)
		}
	}
}
