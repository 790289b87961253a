// Command sm4 generates SM4, in batches and in CBC encryption. There a round takes 8 cycles: 1 to extract, 5 to
// load and 2 to add up.
//
// To get there, the entries go straight into the next round's input, and the new word is worked out from that
// afterwards. As in SEED, the low byte of the input is also summed in a register of its own.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/sm4/sm4_amd64.s -stubs ../../internal/sm4/stubs_amd64.go -pkg sm4

const rounds = 32

func main() {
	ConstraintExpr("!purego")
	chain()
	batches()
	Generate()
}

func chain() {
	table.Begin("encryptBMI2", "boxes *[4][256]uint32, keys *[32]uint32, chain *[4]uint32", "encrypts whole blocks.")
	x := []GPPhysical{R8L, R9L, R10L, R11L}
	boxes, keys := table.Pointer("boxes", R12), table.Pointer("keys", R13)
	chain := table.Pointer("chain", RSI)
	for i, word := range x {
		MOVL(chain.Offset(4*i), word)
	}

	table.EachBlock(16, R14, R15, func(dst, src Mem) {
		for i, word := range x {
			MOVL(src.Offset(4*i), ESI)
			BSWAPL(ESI)
			XORL(ESI, word)
		}
		input, next := EAX, EBX
		MOVL(keys, input)
		for _, word := range []GPPhysical{x[3], x[2], x[1]} {
			XORL(word, input)
		}
		for round := range rounds - 1 {
			others := EDX // all of the next input but the new word
			MOVL(keys.Offset(4*(round+1)), others)
			XORL(x[(round+2)%4], others)
			XORL(x[(round+3)%4], others)
			MOVL(others, next)
			XORL(x[round%4], next)
			mix(boxes, input, next)
			MOVL(next, x[round%4])
			XORL(others, x[round%4])
			input, next = next, input
		}
		mix(boxes, input, x[3])
		table.Swap(x[0].As64(), x[3].As64(), RSI)
		table.Swap(x[1].As64(), x[2].As64(), RSI)
		for i, word := range x {
			MOVL(word, ESI)
			BSWAPL(ESI)
			MOVL(ESI, dst.Offset(4*i))
		}
	})

	chain = table.Pointer("chain", RSI)
	for i, word := range x {
		MOVL(word, chain.Offset(4*i))
	}
	RET()
}

// mix adds T of input, which it spoils, to sum.
func mix(boxes Mem, input, sum GPPhysical) {
	entry := func(n int, index Register) Mem { return boxes.Offset(1024*n).Idx(index, 4) }
	MOVBLZX(input.As8(), ESI)
	MOVBLZX(input.As8H(), EDI)
	MOVL(U32(8<<8|16), ECX)
	BEXTRL(ECX, input, ECX)
	SHRL(U8(24), input)
	XORL(entry(0, RSI), sum)
	MOVL(entry(1, RDI), EDI)
	XORL(entry(3, input.As64()), sum)
	XORL(entry(2, RCX), EDI)
	XORL(EDI, sum)
}
