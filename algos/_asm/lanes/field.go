package main

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// The first registers hold the limbs of one factor. These four belong to the columns of a product,
// and before the first column to whatever makes the factors.
var (
	registers                 = vector.All()
	sum, term, carry, evenSum = Y10, Y11, Y12, Y13
)

type (
	// factor puts the given pair of limbs in a register. All of them are read before any result is written.
	factor func(pair int, x VecPhysical)
	// factors does that for both sides of a product.
	factors func(pair int, x, y VecPhysical)
)

// field is the arithmetic modulo one prime.
type field struct {
	prime  *big.Int
	widths []int
	a24    uint32 // (A+2)/4, for the Montgomery curve's A
	// wrapsTo has registers for each pair of limbs that the last carry is added to, times wrapFactor.
	wrapsTo    []heldPair
	wrapFactor func()

	mul    func(z result, operands factors)
	square func(z result, operand factor)
	// work is room for workVectors vectors, in the function being emitted.
	work        Mem
	workVectors int
}

type heldPair struct {
	pair      int
	even, odd VecPhysical
}

// result is where a product goes, and anything to do for each column before its carry.
type result struct {
	to   Mem
	plus func(column int)
}

func (f *field) pairs() int { return len(f.widths) / 2 }

func at(base Mem, i int) Mem { return base.Offset(i * vector.Size) }

// product is a term of a column: x·y, doubled some times, and perhaps negated.
type product struct {
	x         VecPhysical
	y         Op
	doublings int
	negated   bool
	// late says that it needs a limb that the last carry of the previous product changes.
	late bool
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// total sets sum to some products, and to start if there is one. The doublings are shared, by Horner's rule.
func total(start Op, products []product) {
	slices.SortStableFunc(products, func(a, b product) int {
		return cmp.Or(b.doublings-a.doublings, rank(a.late)-rank(b.late))
	})
	if start != nil {
		VMOVDQU(start, sum)
	}
	for i, p := range products {
		switch {
		case i == 0 && start == nil:
			VPMULDQ(p.y, p.x, sum)
		case p.negated:
			VPMULDQ(p.y, p.x, term)
			VPSUBQ(term, sum, sum)
		default:
			VPMULDQ(p.y, p.x, term)
			VPADDQ(term, sum, sum)
		}
		next := 0
		if i+1 < len(products) {
			next = products[i+1].doublings
		}
		for range p.doublings - next {
			VPADDQ(sum, sum, sum)
		}
	}
}

// biases returns what is added to each column. AVX2 cannot shift a signed lane, so each is about 2⁶³,
// which makes the column positive. Together they are worth half a radix in every limb, and taking
// that off again centres the limbs on zero.
func (f *field) biases() (lanes []uint64) {
	rest := new(big.Int)
	for _, width := range slices.Backward(f.widths) {
		rest.Lsh(rest, uint(width))
		rest.Add(rest, big.NewInt(1<<(width-1)+math.MinInt64))
	}
	rest.Mod(rest, f.prime)
	for _, width := range f.widths {
		bias := 1<<63 + rest.Uint64()&(1<<width-1)
		lanes = append(lanes, bias, bias, bias, bias)
		rest.Rsh(rest, uint(width))
	}
	return lanes
}

func everyLane(name string, low, high uint32) Mem {
	return vector.Dwords(name, slices.Repeat([]uint32{low, high}, 4)...)
}

func (f *field) mask(limb int) Mem {
	return everyLane([]string{"evenMask", "oddMask"}[limb%2], 1<<f.widths[limb]-1, 0)
}

func (f *field) centreAndStore(pair VecPhysical, to Mem) {
	VPSUBD(everyLane("halfRadix", 1<<(f.widths[0]-1), 1<<(f.widths[1]-1)), pair, pair)
	VMOVDQU(pair, to)
}

// column turns sum into limb k of the result. Columns come in order, and the last finishes the product.
func (f *field) column(z result, k int) {
	if z.plus != nil {
		z.plus(k)
	}
	held := slices.IndexFunc(f.wrapsTo, func(h heldPair) bool { return h.pair == k/2 })
	limb := []VecPhysical{evenSum, sum}[k%2]
	VPADDQ(at(vector.Qwords("biases", f.biases()...), k), sum, limb)
	if k > 0 {
		VPADDQ(carry, limb, limb)
	}
	VPSRLQ(U8(f.widths[k]), limb, carry)
	switch {
	case held >= 0:
		VPAND(f.mask(k), limb, []VecPhysical{f.wrapsTo[held].even, f.wrapsTo[held].odd}[k%2])
	case k%2 == 1:
		VPSLLQ(U8(32), sum, sum)
		VPBLENDD(U8(0xaa), sum, evenSum, sum)
		VPAND(everyLane("pairMask", 1<<f.widths[0]-1, 1<<f.widths[1]-1), sum, sum)
		f.centreAndStore(sum, at(z.to, k/2))
	}
	if k == len(f.widths)-1 {
		f.wrap(z.to)
	}
}

func (f *field) wrap(to Mem) {
	f.wrapFactor()
	for _, h := range f.wrapsTo {
		VPADDQ(carry, h.even, h.even)
		VPSRLQ(U8(f.widths[0]), h.even, term)
		VPAND(f.mask(0), h.even, h.even)
		VPADDQ(term, h.odd, h.odd)
		VPSLLQ(U8(32), h.odd, h.odd)
		VPOR(h.odd, h.even, h.even)
		f.centreAndStore(h.even, at(to, h.pair))
	}
}

// lastToArrive orders n pairs as the previous product finishes them.
func lastToArrive(n int) (order []int) {
	for i := range n {
		order = append(order, (i+1)%n)
	}
	return order
}

// unpack gives the odd limb of a pair a register of its own. VPMULDQ ignores it where it is.
func unpack(pair int) { VPSRLQ(U8(32), registers[2*pair], registers[2*pair+1]) }

// storeUnpacked stores a pair as two vectors, and leaves the odd limb in term.
func storeUnpacked(pair VecPhysical, to Mem) {
	VMOVDQU(pair, to)
	VPSRLQ(U8(32), pair, term)
	VMOVDQU(term, at(to, 1))
}
