package main

import (
	"math/big"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// p25519 works modulo 2²⁵⁵ - 19 in Bernstein's radix of 2^25.5. The product of two odd limbs counts
// twice, and one that passes the top counts 19 times at the bottom. A column is at most 125 products
// of 2²⁵·4 and 2²⁵·3, and 19 times the latter still fits 31 bits.
type p25519 struct{ *field }

const limbs25519 = 10

func field25519() *field {
	prime := new(big.Int).Lsh(big.NewInt(1), 255)
	f := p25519{&field{
		prime: prime.Sub(prime, big.NewInt(19)), widths: slices.Repeat([]int{26, 25}, limbs25519/2), a24: 121666,
		wrapsTo: []heldPair{{0, Y14, Y15}}, workVectors: 2 * limbs25519,
	}}
	f.wrapFactor = func() { // the carry is too long for VPMULDQ
		VPSLLQ(U8(4), carry, sum)
		VPADDQ(carry, carry, term)
		VPADDQ(term, carry, carry)
		VPADDQ(sum, carry, carry)
	}
	f.mul, f.square = f.multiply, f.multiplyBySelf
	return f.field
}

func (f p25519) wrapped(limb int) Mem { return at(f.work, limbs25519+limb) }

func (f p25519) storeWrapped(x VecPhysical, limb int) {
	VPMULDQ(everyLane("nineteen", 19, 0), x, sum)
	VMOVDQU(sum, f.wrapped(limb))
}

// term is limb i of the registers times the limb of y that brings it to column k.
func (f p25519) term(i, k int, y func(limb int) Op) (p product, j int) {
	j = (k - i + limbs25519) % limbs25519
	p = product{x: registers[i], y: y(j), doublings: i & j & 1, late: min(i, j) < 2}
	if i > k {
		p.y = f.wrapped(j)
	}
	return p, j
}

func (f p25519) multiply(z result, operands factors) {
	for _, pair := range lastToArrive(f.pairs()) {
		y := Y14
		operands(pair, registers[2*pair], y)
		unpack(pair)
		storeUnpacked(y, at(f.work, 2*pair))
		f.storeWrapped(term, 2*pair+1)
		if pair > 0 {
			f.storeWrapped(y, 2*pair)
		}
	}
	for k := range limbs25519 {
		var products []product
		for i := range limbs25519 {
			p, _ := f.term(i, k, func(limb int) Op { return at(f.work, limb) })
			products = append(products, p)
		}
		total(nil, products)
		f.column(z, k)
	}
}

func (f p25519) multiplyBySelf(z result, operand factor) {
	for _, pair := range lastToArrive(f.pairs()) {
		operand(pair, registers[2*pair])
		unpack(pair)
		for limb := max(2*pair, limbs25519/2); limb < 2*pair+2; limb++ {
			f.storeWrapped(registers[limb], limb)
		}
	}
	for k := range limbs25519 {
		var products []product
		for i := range limbs25519 {
			p, j := f.term(i, k, func(limb int) Op { return registers[limb] })
			p.doublings += rank(i < j)
			if i <= j {
				products = append(products, p)
			}
		}
		total(nil, products)
		f.column(z, k)
	}
}
