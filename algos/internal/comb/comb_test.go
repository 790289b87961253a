package comb

import (
	"crypto/elliptic"
	"math/big"
	"slices"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kerneltest"
)

func TestDigitsAddUpToTheScalar(t *testing.T) {
	for _, curve := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		order := curve.Params().N
		for width := Width(3); width <= 8; width++ {
			digits := make([]Digit, width.Digits(order.BitLen()))
			for _, k := range kerneltest.Residues(order, 100) {
				width.Recode(digits, kerneltest.ToLimbs(k, 9), kerneltest.ToLimbs(order, 9))
				sum := new(big.Int)
				for _, digit := range slices.Backward(digits) {
					if int(digit.Index) >= width.Entries() {
						t.Fatalf("index %d at width %d", digit.Index, width)
					}
					sum.Lsh(sum, uint(width)).Add(sum, big.NewInt((2*int64(digit.Index)+1)*(1-2*int64(digit.Negate))))
				}
				if sum.Mod(sum, order).Cmp(k) != 0 {
					t.Fatalf("at width %d the digits of %x add up to %x", width, k, sum)
				}
			}
		}
	}
}

func TestSelect(t *testing.T) {
	for _, words := range []int{8, 12, 16, 20} {
		for _, width := range []Width{3, 8} {
			n := words * width.Entries()
			table := kerneltest.ToLimbs(new(big.Int).SetBytes(kerneltest.Random(n, 8*n)), n)
			entries := kerneltest.AtGuards(t, make([]uint64, words)...)
			for side, row := range kerneltest.AtGuards(t, table...) {
				for _, features := range []isa.Set{0, isa.Host()} {
					for index := range width.Entries() {
						Select(entries[side], row, uint8(index), features)
						if !slices.Equal(entries[side], table[index*words:][:words]) {
							t.Fatalf("with %v, entry %d of %d words is wrong", features.Names(), index, words)
						}
					}
				}
			}
		}
	}
}
