// Command seed generates SEED, in batches and in CBC encryption. There a round is three G functions in a row,
// of 8 cycles each, and 4 cycles of arithmetic. Each block's first round overlaps the one before.
//
// G has four loads, one more than can start together. So the low byte of its input is also worked out in a
// register of its own, which needs no extraction, and that load goes a cycle ahead.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/seed/seed_amd64.s -stubs ../../internal/seed/stubs_amd64.go -pkg seed

const rounds = 16

// half is a half block as its upper word and the XOR of both words, which is what a round starts from.
// The keys are stored in the same form, with the upper word second.
type half struct{ upper, both GPPhysical }

var (
	lowByte, sum = RDI, RCX
	x, y, z      = R8, R9, R8 // the three results of G; x is done with before z is made
	bytes        table.Bytes
	boxes        Mem
)

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptBMI2", "boxes *[4][256]uint32, keys *[18]uint64, chain *[2]uint64", "encrypts whole blocks.")
	left, right := half{R10L, EAX}, half{R11L, EBX}
	bytes, boxes = table.NewBytes(R12, R13), table.Pointer("boxes", R14)
	chain := table.Pointer("chain", RSI)
	for i, h := range []half{left, right} {
		h.each(MOVL, chain.Offset(8*i))
	}

	table.EachBlock(16, RBP, R15, func(dst, src Mem) {
		keys := table.Pointer("keys", RDX)
		for i, h := range []half{left, right} {
			MOVQ(src.Offset(8*i), RSI)
			BSWAPQ(RSI)
			RORXQ(U8(32), RSI, RDI)
			XORL(EDI, ESI)
			XORL(EDI, h.upper)
			XORL(ESI, h.both)
		}
		right.each(XORL, keys)
		MOVBLZX(right.both.As8(), lowByte.As32())
		for i := 1; i <= rounds; i += 2 {
			round(right, left, keys.Offset(8*i))
			round(left, right, keys.Offset(8*i+8))
		}
		left.each(XORL, keys.Offset(8*(rounds+1)))
		table.Swap(left.upper.As64(), right.upper.As64(), RSI)
		table.Swap(left.both.As64(), right.both.As64(), RSI)
		for i, h := range []half{left, right} {
			MOVL(h.upper, ESI)
			MOVL(h.both, EDI)
			XORL(ESI, EDI)
			SHLQ(U8(32), RSI)
			ORQ(RDI, RSI)
			BSWAPQ(RSI)
			MOVQ(RSI, dst.Offset(8*i))
		}
	})

	chain = table.Pointer("chain", RSI)
	for i, h := range []half{left, right} {
		h.each(func(word, register Op) { MOVL(register, word) }, chain.Offset(8*i))
	}
	RET()
	batches()
	Generate()
}

func (h half) each(op func(word, register Op), stored Mem) {
	op(stored, h.both)
	op(stored.Offset(4), h.upper)
}

func round(from, into half, key Mem) {
	into.each(XORL, key)
	g(from.both, x)
	add(from.upper, x)
	g(sum, y)
	add(x, y)
	g(sum, z)
	MOVBLZX(into.both.As8(), lowByte.As32())
	ADDL(z.As32(), y.As32())
	XORB(z.As8(), lowByte.As8())
	XORL(z.As32(), into.both)
	XORB(y.As8(), lowByte.As8())
	XORL(y.As32(), into.both)
	XORL(y.As32(), into.upper)
}

// add sets sum, and its low byte.
func add(early, late GPPhysical) {
	MOVBLZX(early.As8(), lowByte.As32())
	ADDB(late.As8(), lowByte.As8())
	LEAL(Mem{Base: early.As64(), Index: late.As64(), Scale: 1}, sum.As32())
}

func g(input, output GPPhysical) {
	indexes := []GPPhysical{lowByte, RSI, RDI, RCX}
	entry := func(n int) Mem { return boxes.Offset(1024*n).Idx(indexes[n], 4) }
	MOVL(entry(0), output.As32())
	for n := 1; n < len(indexes); n++ {
		bytes.Extract(n, input, indexes[n])
	}
	XORL(entry(1), output.As32())
	MOVL(entry(2), EDI)
	XORL(entry(3), EDI)
	XORL(EDI, output.As32())
}
