package main

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/primes"
	"sslspeed/algos/_asm/internal/vector"
)

const (
	// columnsAtOnce are summed side by side, so that each limb that is loaded serves several products.
	columnsAtOnce = 4
	// karatsubaFrom is the number of limbs from which Karatsuba's method measures faster.
	karatsubaFrom = 14
)

// field emits four Montgomery products at once, one in each 64-bit lane.
//
// A number is n signed limbs, width bits apart, and the radix is 2^(n·width), at least 32 times the
// prime. A product's limbs are at most 2^(width-1) in magnitude. Operands may be sums and differences
// of products, as long as the counts of their terms multiply to at most 12: a column then stays below
// 3.5n·4^width, which fits a signed lane.
type field struct {
	name     string
	n, width int
	// plain spells the prime in signed limbs, of which most are zero unless the prime is random. friendly spells
	// the prime times negInverse, whose lowest limb is -1.
	plain, friendly []int64
	negInverse      int64 // of the prime, modulo 2^width

	x, y []Mem // the operands, by limb
	used int   // vectors of the room at SI
	free []VecPhysical
}

func newField(p primes.Prime) *field {
	f := &field{name: p.Name, width: 29, free: vector.All()}
	if p.BitLen() > 256 {
		f.width = 28
	}
	f.n = (p.BitLen() + 5 + f.width - 1) / f.width
	f.plain = f.spell(p.Int)
	f.negInverse = -f.spell(new(big.Int).ModInverse(p.Int, big.NewInt(1<<f.width)))[0]
	f.friendly = f.spell(new(big.Int).Mul(p.Int, big.NewInt(f.negInverse)))
	f.x, f.y = f.vectors(f.n), f.vectors(f.n)
	return f
}

// spell returns x in signed limbs.
func (f *field) spell(x *big.Int) (digits []int64) {
	base, half := big.NewInt(1<<f.width), big.NewInt(1<<(f.width-1))
	for rest, digit := new(big.Int).Set(x), new(big.Int); rest.Sign() != 0; {
		rest.DivMod(rest.Add(rest, half), base, digit)
		digits = append(digits, digit.Sub(digit, half).Int64())
	}
	return digits
}

// modulus returns what is added to clear column k. The friendly multiple clears it with no product to wait
// for. Where it is a limb longer, it must not clear the last two, or the result would be too large.
func (f *field) modulus(k int) []int64 {
	if len(f.friendly) > f.n && k >= f.n-2 {
		return f.plain
	}
	return f.friendly
}

// vectors sets aside part of the room at SI.
func (f *field) vectors(n int) (all []Mem) {
	for range n {
		all = append(all, Mem{Base: RSI, Disp: f.used * vector.Size})
		f.used++
	}
	return all
}

// multiply calls the subroutine.
func (f *field) multiply(packed []Mem) {
	LEAQ(packed[0], RDI)
	CALL(LabelRef("·" + f.name + "Lanes(SB)"))
}

// take returns a free register. avo's own allocator would stray into those of AVX-512.
func (f *field) take() VecPhysical {
	last := f.free[len(f.free)-1]
	f.free = f.free[:len(f.free)-1]
	return last
}

func (f *field) release(registers ...VecPhysical) { f.free = append(f.free, registers...) }

func (f *field) load(address Op) VecPhysical {
	x := f.take()
	VMOVDQU(address, x)
	return x
}

// constant returns a value in every lane.
func constant(x uint64) Mem { return vector.Qwords(fmt.Sprintf("lanes%x", x), x, x, x, x) }

// product emits the subroutine that multiplies x by y. It leaves pairs of limbs, packed in the halves
// of the lanes, where DI points.
func (f *field) product() {
	TEXT(f.name+"Lanes", NOSPLIT, "func()")
	Doc(f.name + "Lanes takes and returns registers, and is only for the assembly to call.")
	done := func(pair int, limbs VecPhysical) {
		VMOVDQU(limbs, Mem{Base: RDI, Disp: pair * vector.Size})
		f.release(limbs)
	}
	multiples := f.vectors(f.n)
	columns := f.schoolbook
	if f.n >= karatsubaFrom {
		columns = f.karatsuba()
	}
	var carry, even VecPhysical
	for first := 0; first < 2*f.n-1; first += columnsAtOnce {
		sums := columns(first, min(first+columnsAtOnce, 2*f.n-1))
		for i := range min(first, f.n) {
			f.addEarlierMultiple(sums, multiples[i], f.modulus(i)[min(first-i, len(f.modulus(i))):])
		}
		for i, sum := range sums {
			k := first + i
			if k > 0 {
				VPADDQ(carry, sum, sum)
			} else {
				carry = f.take()
			}
			if k < f.n {
				f.clear(sums[i:], multiples[k], f.modulus(k))
			}
			VPSRLQ(U8(f.width), sum, carry)
			switch limb := k - f.n; {
			case limb < 0:
				f.release(sum)
			case limb%2 == 0:
				even = sum
			default:
				done(limb/2, f.pack(even, sum, false))
			}
		}
	}
	if f.n%2 == 0 {
		carry = f.pack(even, carry, true)
	}
	done((f.n-1)/2, carry)
	RET()
}

// bias returns what column k starts from. AVX2 has no signed 64-bit shift, so each column is raised by
// 2^63, of which the carry brings part. A limb of the result is also raised by half its range, to round it.
func (f *field) bias(k int) uint64 {
	bias := uint64(1) << 63
	if k > 0 {
		bias -= bias >> f.width
	}
	if k >= f.n {
		bias += 1 << (f.width - 1)
	}
	return bias
}

// schoolbook returns the sums of the limbs' products, for the columns from first up to end.
func (f *field) schoolbook(first, end int) (sums []VecPhysical) {
	for k := first; k < end; k++ {
		sums = append(sums, f.load(constant(f.bias(k))))
	}
	f.convolve(VPADDQ, sums, first, f.x, f.y)
	return sums
}

// karatsuba returns a function like schoolbook. With the operands split in halves at B, their product is
// (1 - B)·t + B·(x0 + x1)(y0 + y1), where t is x0·y0 - B·x1·y1. Overflow on the way cancels.
func (f *field) karatsuba() func(first, end int) []VecPhysical {
	half := (f.n + 1) / 2
	folded := func(x []Mem) []Mem {
		sums := f.vectors(f.n - half)
		for i, to := range sums {
			sum := f.load(x[i])
			VPADDD(x[half+i], sum, sum)
			VMOVDQU(sum, to)
			f.release(sum)
		}
		return append(sums, x[len(sums):half]...)
	}
	xSum, ySum, t := folded(f.x), folded(f.y), f.vectors(2*f.n-1-half)
	return func(first, end int) (sums []VecPhysical) {
		for k := first; k < end; k++ {
			var bias uint64 // t's, which leaves the column's
			for earlier := k; earlier >= 0; earlier -= half {
				bias += f.bias(earlier)
			}
			sums = append(sums, f.load(constant(bias)))
		}
		f.convolve(VPADDQ, sums, first, f.x[:half], f.y[:half])
		f.convolve(VPSUBQ, sums, first-half, f.x[half:], f.y[half:])
		for i, sum := range sums {
			if first+i < len(t) {
				VMOVDQU(sum, t[first+i])
			}
			if first+i >= half {
				VPSUBQ(t[first+i-half], sum, sum)
			}
		}
		f.convolve(VPADDQ, sums, first-half, xSum, ySum)
		return sums
	}
}

// convolve accumulates x[i]·y[j] in the sum numbered i + j - first, if there is one.
func (f *field) convolve(accumulate func(...Op), sums []VecPhysical, first int, x, y []Mem) {
	n, end := len(x), first+len(sums)
	window, product := make([]VecPhysical, n), f.take()
	lowest, highest := max(first-n+1, 0), min(end, n)-1
	for i := lowest; i <= highest; i++ {
		limb := f.load(x[i])
		for k := min(end, i+n) - 1; k >= max(first, i); k-- {
			if window[k-i] == nil {
				window[k-i] = f.load(y[k-i])
			}
			VPMULDQ(window[k-i], limb, product)
			accumulate(product, sums[k-first], sums[k-first])
			if k == end-1 || i == highest {
				f.release(window[k-i])
			}
		}
		f.release(limb)
	}
	f.release(product)
}

// clear adds to the columns the multiple of the prime that zeroes the first one's limb, and stores it.
func (f *field) clear(sums []VecPhysical, multiple Mem, modulus []int64) {
	m, mask := f.take(), constant(1<<f.width-1)
	if modulus[0] == -1 {
		VPAND(mask, sums[0], m)
		f.addMultiple(sums[1:], m, modulus[1:]) // the shift drops the limb, which does as well as subtracting it
	} else {
		VPMULUDQ(constant(uint64(uint32(f.negInverse))), sums[0], m)
		VPAND(mask, m, m)
		f.addMultiple(sums, m, modulus)
	}
	VMOVDQU(m, multiple)
	f.release(m)
}

func (f *field) addEarlierMultiple(sums []VecPhysical, multiple Mem, digits []int64) {
	if slices.ContainsFunc(digits[:min(len(sums), len(digits))], func(digit int64) bool { return digit != 0 }) {
		m := f.load(multiple)
		f.addMultiple(sums, m, digits)
		f.release(m)
	}
}

// addMultiple adds to each column m times the digit in the same place.
func (f *field) addMultiple(sums []VecPhysical, m VecPhysical, digits []int64) {
	term := f.take()
	for i, digit := range digits[:min(len(sums), len(digits))] {
		switch magnitude := uint64(max(digit, -digit)); {
		case digit == 0:
			continue
		case bits.OnesCount64(magnitude) == 1:
			VPSLLQ(U8(bits.TrailingZeros64(magnitude)), m, term)
		default:
			VPMULUDQ(constant(magnitude), m, term)
		}
		if digit > 0 {
			VPADDQ(term, sums[i], sums[i])
		} else {
			VPSUBQ(term, sums[i], sums[i])
		}
	}
	f.release(term)
}

// pack turns two columns into a pair of signed limbs. The top limb of a number keeps all its bits.
func (f *field) pack(even, odd VecPhysical, top bool) VecPhysical {
	mask, half := uint64(1)<<f.width-1, uint64(1)<<(f.width-1)
	oddMask, oddHalf := mask, half
	if top {
		oddMask, oddHalf = 1<<32-1, 0
	}
	VPSLLQ(U8(32), odd, odd)
	VPBLENDD(U8(0xaa), odd, even, even)
	VPAND(constant(oddMask<<32|mask), even, even)
	VPSUBD(constant(oddHalf<<32|half), even, even)
	f.release(odd)
	return even
}
