package main

import (
	"math/big"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// p448 works modulo φ² - φ - 1, where φ is 2²²⁴, in two halves of eight 28-bit limbs. As Hamburg notes
// in "Ed448-Goldilocks", Karatsuba's three half products then need no separate reduction. A column is
// worth at most 38 products of 2²⁷·4 and 2²⁷·3, which is below 2⁶³.
type p448 struct{ *field }

const half = 8

func field448() *field {
	one := big.NewInt(1)
	prime := new(big.Int).Lsh(one, 448)
	prime.Sub(prime, new(big.Int).Lsh(one, 224)).Sub(prime, one)
	f := p448{&field{
		prime: prime, widths: slices.Repeat([]int{28}, 2*half), a24: 39082,
		wrapsTo: []heldPair{{0, Y14, Y15}, {half / 2, Y8, Y9}}, wrapFactor: func() {}, workVectors: 6 * half,
	}}
	f.mul, f.square = f.multiply, f.multiplyBySelf
	return f.field
}

// area is room for the limbs of one half.
func (f p448) area(i int) Mem { return at(f.work, i*half) }

// keepHalves saves a pair from each half of a factor for loadHalf, and leaves their sum in the registers.
func (f p448) keepHalves(pair int, low, high VecPhysical) {
	VMOVDQU(low, at(f.area(0), pair))
	VMOVDQU(high, at(f.area(0), half/2+pair))
	VPADDD(low, high, registers[2*pair])
	unpack(pair)
}

func (f p448) loadHalf(which int) {
	for pair := range half / 2 {
		VMOVDQU(at(f.area(0), which*half/2+pair), registers[2*pair])
		unpack(pair)
	}
}

// multiply takes a + a′φ times b + b′φ. With s = (a + a′)b′, the halves of the product are s + a(b - b′)
// and s + a′b. Where a limb product passes the top of its half it gains a factor φ, which turns
// (b, b′) into (b′, b + b′), and so those three right factors into b + b′, -b and b′.
func (f p448) multiply(z result, operands factors) {
	low, high, both, difference, shared := f.area(1), f.area(2), f.area(3), f.area(4), f.area(5)
	for _, pair := range lastToArrive(half / 2) {
		xLow, xHigh, yLow, yHigh := Y8, Y9, Y14, Y15
		operands(pair, xLow, yLow)
		operands(half/2+pair, xHigh, yHigh)
		f.keepHalves(pair, xLow, xHigh)
		VPADDD(yLow, yHigh, sum)
		storeUnpacked(sum, at(both, 2*pair))
		storeUnpacked(yHigh, at(high, 2*pair))
		storeUnpacked(yLow, at(low, 2*pair))
		VPSUBD(yHigh, yLow, sum)
		storeUnpacked(sum, at(difference, 2*pair))
	}
	for k := range half {
		total(nil, cyclic(k, high, both, false))
		VMOVDQU(sum, at(shared, k))
	}
	f.loadHalf(0)
	for k := range half {
		total(at(shared, k), cyclic(k, difference, low, true))
		f.column(z, k)
	}
	f.loadHalf(1)
	for k := range half {
		total(at(shared, k), cyclic(k, low, high, false))
		f.column(z, half+k)
	}
}

// cyclic is column k of the registers times y, with past standing for y where a product passes the top.
func cyclic(k int, y, past Mem, negatePast bool) (products []product) {
	for i := range half {
		j := (k - i + half) % half
		p := product{x: registers[i], y: at(y, j), late: min(i, j) < 2}
		if i > k {
			p.y, p.negated = at(past, j), negatePast
		}
		products = append(products, p)
	}
	return products
}

// squareColumn sets sum to column k of the square of the registers, and reports whether there is one.
func squareColumn(k int) bool {
	var products []product
	for i := max(0, k-half+1); i <= k/2; i++ {
		products = append(products, product{x: registers[i], y: registers[k-i], doublings: rank(2*i < k), late: i < 2})
	}
	total(nil, products)
	return len(products) > 0
}

// multiplyBySelf squares a + a′φ. With l = a², h = a′² and m = (a + a′)², and a prime marking the upper
// half of each, the halves of the square are l + h + m′ - l′ and m - l + h′ + m′.
func (f p448) multiplyBySelf(z result, operand factor) {
	low, high, upper := f.area(1), f.area(2), Y8
	for _, pair := range lastToArrive(half / 2) {
		operand(pair, Y8)
		operand(half/2+pair, Y9)
		f.keepHalves(pair, Y8, Y9)
	}
	// bothColumns leaves column k in sum, and column k of the upper half in upper if there is one.
	bothColumns := func(k int) (hasUpper bool) {
		hasUpper = squareColumn(half + k)
		if hasUpper {
			VMOVDQA(sum, upper)
		}
		squareColumn(k)
		return hasUpper
	}
	for k := range half {
		if bothColumns(k) {
			VMOVDQU(upper, at(low, k))
			VPADDQ(upper, sum, sum)
		}
		VMOVDQU(sum, at(high, k))
	}
	f.loadHalf(1)
	for k := range half {
		if bothColumns(k) {
			VPADDQ(at(low, k), sum, sum)
			VPADDQ(at(high, k), upper, upper)
			VMOVDQU(upper, at(high, k))
		}
		VMOVDQU(sum, at(low, k))
	}
	f.loadHalf(0)
	for k := range half {
		hasUpper := bothColumns(k)
		VMOVDQU(at(high, k), term)
		VPSUBQ(sum, term, term)
		VMOVDQU(term, at(high, k))
		VPADDQ(at(low, k), sum, sum)
		if hasUpper {
			VPSUBQ(upper, sum, sum)
		}
		f.column(z, k)
	}
	for k := range half {
		VMOVDQU(at(high, k), sum)
		f.column(z, half+k)
	}
}
