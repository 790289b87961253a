package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

const (
	limbs    = 5
	limbBits = 26
	// multiplierVectors hold a number's five limbs, and then five times its upper four.
	multiplierVectors = 2*limbs - 1
	multiplierSize    = multiplierVectors * vector.Size
	groupSize         = 64
)

var (
	registers                = vector.All()
	h, product               = registers[0:limbs], registers[limbs : 2*limbs]
	temp, low, high, bitMask = Y10, Y11, Y12, Y13
	limb                     = Y14
)

// wide runs four accumulators side by side, each over every fourth block. Two groups of four blocks
// share one chain of carries: h becomes (h + first)·r⁸ + second·r⁴. The lanes are an idea of Goll and Gueron.
func wide() {
	TEXT("pairsAVX2", 0, "func(h, r *[5]uint64, pairs []byte)")
	Doc("pairsAVX2 takes in one or more pairs of groups of four blocks, with h and r in 26-bit limbs.")
	Pragma("noescape")
	state := Mem{Base: Load(Param("h"), GP64())}
	at, left := Mem{Base: Load(Param("pairs").Base(), GP64())}, Load(Param("pairs").Len(), GP64())
	VPBROADCASTQ(vector.Dwords("limbMask", 1<<limbBits-1, 0), bitMask)
	multipliers, last := vector.Scratch(4*multiplierVectors), GP64()
	makePowers(Mem{Base: Load(Param("r"), GP64())}, multipliers)
	LEAQ(multipliers.Offset(2*multiplierSize), last)
	for i := range h {
		VMOVQ(state.Offset(8*i), h[i].AsX())
	}

	Label("pair")
	CMPQ(left, U8(2*groupSize))
	CMOVQEQ(last, multipliers.Base)
	eachLimb(at.Offset(groupSize), func(i int) { addProducts(limb, i, multipliers, i == 0) })
	eachLimb(at, func(i int) {
		VPADDQ(h[i], limb, limb)
		addProducts(limb, i, multipliers.Offset(multiplierSize), false)
	})
	carry()
	ADDQ(U32(2*groupSize), at.Base)
	SUBQ(U32(2*groupSize), left)
	JA(LabelRef("pair"))

	for i, sum := range h {
		VEXTRACTI128(U8(1), sum, temp.AsX())
		VPADDQ(temp.AsX(), sum.AsX(), sum.AsX())
		VPSHUFD(U8(0x4e), sum.AsX(), temp.AsX())
		VPADDQ(temp.AsX(), sum.AsX(), sum.AsX())
		VMOVQ(sum.AsX(), state.Offset(8*i))
	}
	VZEROUPPER()
	RET()
}

// makePowers makes four multipliers: r⁴ and r⁸ in every lane, and then their counterparts for the last
// pair, where each block gets the power that it needs. The lanes hold a group's blocks 0, 2, 1 and 3.
func makePowers(r, to Mem) {
	Comment("The powers of r")
	fourth, eighth := to, to.Offset(multiplierSize)
	upToFourth, upToEighth := to.Offset(2*multiplierSize), to.Offset(3*multiplierSize)
	for i := range h {
		VPBROADCASTQ(r.Offset(8*i), h[i])
		storeLimb(h[i], i, fourth)
	}
	multiply(fourth)

	const lane = 3 // the bits of VPBLENDD that pick one
	for i := range h {
		VPBLENDD(U8(lane<<2|lane<<4), fourth.Offset(i*vector.Size), h[i], limb)
		VPBLENDD(U8(lane<<6), vector.Qwords("one", 0, 0, 0, 1, 0, 0, 0, 0).Offset(min(i, 1)*vector.Size), limb, limb)
		storeLimb(limb, i, eighth)                                              // the powers 2, 1, 1, 0
		VPBLENDD(U8(lane<<2|lane<<6), fourth.Offset(i*vector.Size), h[i], h[i]) // 2, 1, 2, 1
	}
	storeBoth := func(lanes, firstLane Mem) {
		for i := range h {
			storeLimb(h[i], i, lanes)
			VPBROADCASTQ(h[i].AsX(), limb)
			storeLimb(limb, i, firstLane)
		}
	}
	multiply(eighth)
	storeBoth(upToFourth, fourth)
	multiply(fourth)
	storeBoth(upToEighth, eighth)
}

func storeLimb(v VecPhysical, i int, multiplier Mem) {
	VMOVDQA(v, multiplier.Offset(i*vector.Size))
	if i > 0 {
		VPSLLQ(U8(2), v, temp)
		VPADDQ(v, temp, temp)
		VMOVDQA(temp, multiplier.Offset((limbs-1+i)*vector.Size))
	}
}

// eachLimb cuts a group into limbs, and calls use with each in the register limb.
func eachLimb(at Mem, use func(i int)) {
	VMOVDQU(at, temp)
	VPUNPCKLQDQ(at.Offset(vector.Size), temp, low)
	VPUNPCKHQDQ(at.Offset(vector.Size), temp, high)
	VPAND(bitMask, low, limb)
	use(0)
	VPSRLQ(U8(limbBits), low, limb)
	VPAND(bitMask, limb, limb)
	use(1)
	VPSRLQ(U8(2*limbBits), low, limb)
	VPSLLQ(U8(64-2*limbBits), high, temp)
	VPOR(temp, limb, limb)
	VPAND(bitMask, limb, limb)
	use(2)
	VPSRLQ(U8(3*limbBits-64), high, limb)
	VPAND(bitMask, limb, limb)
	use(3)
	const top = 1 << (128 - 4*limbBits)
	VPSRLQ(U8(4*limbBits-64), high, limb)
	VPOR(vector.Qwords("topBit", top, top, top, top), limb, limb)
	use(4)
}

// addProducts takes limb i of a number times a multiplier, which starts the product or is added to it.
func addProducts(v VecPhysical, i int, by Mem, first bool) {
	for k, sum := range product {
		entry := k - i
		if entry < 0 { // past 2^130, which is 5
			entry += multiplierVectors
		}
		if first {
			VPMULUDQ(by.Offset(entry*vector.Size), v, sum)
		} else {
			VPMULUDQ(by.Offset(entry*vector.Size), v, temp)
			VPADDQ(temp, sum, sum)
		}
	}
}

// multiply multiplies h, starting with the limbs that carry finishes first.
func multiply(by Mem) {
	for n, i := range []int{2, 0, 3, 1, 4} {
		addProducts(h[i], i, by, n == 0)
	}
	carry()
}

// carry brings the product's limbs back to about 26 bits in h, in two interleaved chains, as in Bernstein
// and Schwabe, "NEON crypto".
func carry() {
	current := [limbs]VecPhysical(product)
	for _, i := range []int{3, 0, 4, 1, 2, 0, 3} {
		next := (i + 1) % limbs
		VPSRLQ(U8(limbBits), current[i], temp)
		VPAND(bitMask, current[i], h[i])
		current[i] = h[i]
		VPADDQ(temp, current[next], h[next])
		current[next] = h[next]
		if i == limbs-1 {
			VPSLLQ(U8(2), temp, temp)
			VPADDQ(temp, h[next], h[next])
		}
	}
}
