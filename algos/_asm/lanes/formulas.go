package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// begin starts a function, in whose parameters V stands for four elements. It returns room for two such.
func (f *field) begin(name, parameters string) (first, second Mem) {
	TEXT(name+"AVX2", 0, "func("+strings.ReplaceAll(parameters, "V", fmt.Sprintf("[%d][4]uint64", f.pairs()))+")")
	Pragma("noescape")
	f.work = vector.Scratch(f.workVectors + 2*f.pairs())
	return at(f.work, f.workVectors), at(f.work, f.workVectors+f.pairs())
}

func end() {
	VZEROUPPER()
	RET()
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// repeat runs body with a counter that goes from one less than a parameter down to zero.
func repeat(parameter string, body func(counter Register)) {
	counter := Load(Param(parameter), GP64())
	DECQ(counter)
	Label("again")
	body(counter)
	DECQ(counter)
	JPL(LabelRef("again"))
}

// signs is an operand of VPSIGND, from a character for each lane: p keeps it, n negates it, z zeroes it.
func signs(lanes string) Mem {
	var words []uint32
	for _, lane := range lanes {
		sign := uint32(strings.IndexRune("nzp", lane) - 1)
		words = append(words, sign, sign)
	}
	return vector.Dwords("signs_"+lanes, words...)
}

// order is an operand of VPERMD that fetches these lanes.
func order(a, b, c, d uint32) Mem {
	return vector.Dwords(fmt.Sprintf("order_%d%d%d%d", a, b, c, d), 2*a, 2*a+1, 2*b, 2*b+1, 2*c, 2*c+1, 2*d, 2*d+1)
}

// blend sets z to x, but for these lanes of y.
func blend(z, x VecPhysical, y Op, lanes ...int) {
	mask := 0
	for _, lane := range lanes {
		mask |= 3 << (2 * lane)
	}
	VPBLENDD(U8(mask), y, x, z)
}

// spread fills a register with each lane of a vector in memory, which takes only loads.
func spread(from Mem) (a, b, c, d VecPhysical) {
	for lane, r := range []VecPhysical{sum, term, carry, evenSum} {
		VPBROADCASTQ(from.Offset(8*lane), r)
	}
	return sum, term, carry, evenSum
}

// butterfly sets each lane of z to its neighbour in the same half, plus itself with a sign.
func butterfly(z VecPhysical, from Mem, lanes string) {
	VMOVDQU(from, z)
	VPSHUFD(U8(0x4e), z, term)
	VPSIGND(signs(lanes), z, z)
	VPADDD(term, z, z)
}

func (f *field) emitMul() {
	f.begin("mul", "z, x, y *V")
	left, right := pointer("x"), pointer("y")
	f.mul(result{to: pointer("z")}, func(i int, x, y VecPhysical) {
		VMOVDQU(at(left, i), x)
		VMOVDQU(at(right, i), y)
	})
	end()
}

func (f *field) emitSquare() {
	f.begin("square", "z *V, times int")
	z := pointer("z")
	repeat("times", func(Register) {
		f.square(result{to: z}, func(i int, x VecPhysical) { VMOVDQU(at(z, i), x) })
	})
	end()
}

// emitLadder follows RFC 7748, section 5, and its names. The lanes of p are x₂, z₂, x₃ and z₃, and
// those of u are anything, anything, 1 and x₁.
func (f *field) emitLadder() {
	products, squares := f.begin("ladder", "p, u *V, swaps *uint64, bits int")
	p, u, swaps := pointer("p"), pointer("u"), pointer("swaps")
	repeat("bits", func(bit Register) {
		word, swap := GP64(), GP64()
		MOVQ(bit, word)
		SHRQ(U8(6), word)
		MOVQ(swaps.Idx(word, 8), word)
		BTQ(bit, word)
		SBBQ(swap, swap)
		ANDQ(U8(4), swap)
		VMOVQ(swap, X0)
		VPBROADCASTD(X0, Y0)
		for i, lanes := range []Mem{order(0, 1, 2, 3), order(0, 1, 1, 0)} {
			VPXOR(lanes, Y0, Y1)
			VMOVDQU(Y1, at(squares, i))
		}
		f.mul(result{to: products}, func(i int, x, y VecPhysical) { // AA, BB, CB, DA
			butterfly(sum, at(p, i), "pnpn")
			for side, r := range []VecPhysical{x, y} {
				VMOVDQU(at(squares, side), r)
				VPERMD(sum, r, r)
			}
		})
		f.square(result{to: squares}, func(i int, x VecPhysical) { butterfly(x, at(products, i), "pnpn") })
		// z₂ is E·BB + a24·E², which spares the small product a carry chain of its own.
		smallProduct := func(k int) {
			VMOVDQU(at(squares, k/2), term)
			if k%2 == 1 {
				VPSRLQ(U8(32), term, term)
			}
			VPMULDQ(vector.Qwords("a24", 0, uint64(f.a24), 0, 0), term, term)
			VPADDQ(term, sum, sum)
		}
		f.mul(result{p, smallProduct}, func(i int, x, y VecPhysical) {
			VPBROADCASTQ(at(products, i), x)
			VPBROADCASTQ(at(products, i).Offset(8), y)
			blend(x, x, at(squares, i), 2, 3)
			VPSIGND(signs("znzz"), y, term)
			VPADDD(term, x, x)
			blend(y, y, at(u, i), 2, 3)
		})
	})
	end()
}

// emitDouble doubles a point whose lanes are X, Y, Z and T, with the letters of RFC 8032, section 5.1.4.
func (f *field) emitDouble() {
	squares, _ := f.begin("double", "p *V, times int")
	p := pointer("p")
	repeat("times", func(Register) {
		f.square(result{to: squares}, func(i int, x VecPhysical) { // of X, Y, Z and X + Y
			VPBROADCASTQ(at(p, i), x)
			VPBROADCASTQ(at(p, i).Offset(8), term)
			VPADDD(term, x, x)
			blend(x, x, at(p, i), 0, 1, 2)
		})
		f.mul(result{to: p}, func(i int, x, y VecPhysical) { // F, H, F, H by E, G, G, E
			a, b, zz, w := spread(at(squares, i))
			VPSIGND(signs("npnp"), b, x)
			VPSIGND(signs("pzpz"), zz, zz)
			VPADDD(zz, x, x)
			VPADDD(a, zz, zz)
			VPADDD(zz, x, x)
			VPSIGND(signs("pnnp"), b, y)
			VPSIGND(signs("nzzn"), w, w)
			VPADDD(a, y, y)
			VPADDD(w, y, y)
		})
	})
	end()
}

// emitPrepare makes an addend: Y - X, Y + X, T and Z, times the lanes of scales.
func (f *field) emitPrepare() {
	f.begin("prepare", "q, p, scales *V")
	p, scales := pointer("p"), pointer("scales")
	f.mul(result{to: pointer("q")}, func(i int, x, y VecPhysical) {
		butterfly(x, at(p, i), "npzz")
		VMOVDQU(at(scales, i), y)
	})
	end()
}

func (f *field) emitAdd() {
	products, controls := f.begin("add", "p, q *V, negate uint64")
	f.add(products, controls, nil)
	end()
}

// rowEntries is the length of a table's row, for digits of 5 bits.
const rowEntries = 16

// emitAddAndPick brings the next row into the cache while it adds.
func (f *field) emitAddAndPick() {
	const cacheLine = 64
	products, controls := f.begin("addAndPick", "p, q *V, negate uint64, row *V, index uint64")
	row, fetched := pointer("row"), 0
	f.add(products, controls, func(int) {
		for range rowEntries * f.pairs() * vector.Size / cacheLine / (2 * len(f.widths)) {
			PREFETCHT0(row.Offset(fetched))
			fetched += cacheLine
		}
	})
	count := GP64()
	MOVQ(U32(rowEntries), count)
	f.pick(row, count)
	end()
}

// add adds the addend q to p. Its opposite has the first two lanes exchanged, and the third negated.
func (f *field) add(products, controls Mem, eachColumn func(int)) {
	p, q, negate := pointer("p"), pointer("q"), Load(Param("negate"), GP64())
	NEGQ(negate)
	VMOVQ(negate, X0)
	VPBROADCASTD(X0, Y0)
	VPAND(vector.Qwords("lowHalf", 2, 2, 0, 0), Y0, Y1)
	VPXOR(vector.Qwords("inPlace", 0, 2, 0, 2), Y1, Y1)
	VMOVDQU(Y1, at(controls, 0))
	VPAND(signs("zznz"), Y0, Y1)
	VPOR(signs("pppp"), Y1, Y1)
	VMOVDQU(Y1, at(controls, 1))
	f.mul(result{products, eachColumn}, func(i int, x, y VecPhysical) {
		VMOVDQU(at(q, i), y)
		VPERMILPD(at(controls, 0), y, y)
		VPSIGND(at(controls, 1), y, y)
		butterfly(x, at(p, i), "npzz")
	})
	f.mul(result{p, eachColumn}, func(i int, x, y VecPhysical) { // E, G, G, E by F, H, F, H
		a, b, c, d := spread(at(products, i))
		blend(x, a, c, 1, 2)
		blend(y, c, a, 1, 3)
		blend(a, b, d, 1, 2)
		blend(c, d, b, 1, 3)
		VPSIGND(signs("nppn"), x, x)
		VPSIGND(signs("npnp"), y, y)
		VPADDD(a, x, x)
		VPADDD(c, y, y)
	})
}

func (f *field) emitPick() {
	f.begin("pick", "q *V, row []V, index uint8")
	f.pick(Mem{Base: Load(Param("row").Base(), GP64())}, Load(Param("row").Len(), GP64()))
	end()
}

// pick copies the entry at index to q, and reads all the others too.
func (f *field) pick(row Mem, left Register) {
	found, countdown, minusOne, mask := registers[:f.pairs()], sum, carry, evenSum
	VMOVQ(Load(Param("index"), GP64()), countdown.AsX())
	VPBROADCASTD(countdown.AsX(), countdown)
	VPCMPEQD(countdown, countdown, minusOne)
	for _, r := range found {
		VPXOR(r, r, r)
	}
	Label("entry")
	VPADDD(minusOne, countdown, countdown)
	VPCMPEQD(minusOne, countdown, mask)
	for i, r := range found {
		VPAND(at(row, i), mask, term)
		VPOR(term, r, r)
	}
	ADDQ(U32(len(found)*vector.Size), row.Base)
	DECQ(left)
	JNZ(LabelRef("entry"))
	q := pointer("q")
	for i, r := range found {
		VMOVDQU(r, at(q, i))
	}
}
