package kerneltest

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"unsafe"
)

// Residues returns n numbers below a modulus, always the same: those at both ends, then a mix of
// random ones and ones whose limbs make carries run far.
func Residues(modulus *big.Int, n int) []*big.Int {
	var all []*big.Int
	for i := range int64(3) {
		all = append(all, big.NewInt(i), new(big.Int).Sub(modulus, big.NewInt(i+1)))
	}
	random := rand.New(rand.NewPCG(1, 2))
	awkward := []uint64{0, 1, math.MaxUint32, 1 << 32, math.MaxInt64, 1 << 63, math.MaxUint32 << 32, math.MaxUint64 - 1, math.MaxUint64}
	for len(all) < n {
		limbs := make([]uint64, (modulus.BitLen()+63)/64)
		for i := range limbs {
			limbs[i] = random.Uint64()
			if len(all)%3 != 0 {
				limbs[i] = awkward[random.IntN(len(awkward))]
			}
		}
		all = append(all, new(big.Int).Mod(FromLimbs(limbs), modulus))
	}
	return all
}

// FromLimbs reads little-endian 64-bit limbs.
func FromLimbs(limbs []uint64) *big.Int {
	var bigEndian []byte
	for i := range limbs {
		bigEndian = binary.BigEndian.AppendUint64(bigEndian, limbs[len(limbs)-1-i])
	}
	return new(big.Int).SetBytes(bigEndian)
}

// ToLimbs returns x as n little-endian 64-bit limbs.
func ToLimbs(x *big.Int, n int) []uint64 {
	limbs, bigEndian := make([]uint64, n), x.FillBytes(make([]byte, 8*n))
	for i := range limbs {
		limbs[i] = binary.BigEndian.Uint64(bigEndian[8*(n-1-i):])
	}
	return limbs
}

// AtGuards returns two copies of data, which holds no pointers: one just after a guard page, and
// one just before another.
func AtGuards[T any](tb testing.TB, data ...T) [2][]T {
	tb.Helper()
	size := len(data) * int(unsafe.Sizeof(data[0]))
	pages := Guarded(tb, 2*size)
	var copies [2][]T
	for i, offset := range []int{0, len(pages) - size} {
		copies[i] = unsafe.Slice((*T)(unsafe.Pointer(&pages[offset])), len(data))
		copy(copies[i], data)
	}
	return copies
}
