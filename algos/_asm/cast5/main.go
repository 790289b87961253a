// Command cast5 generates CAST5, on four blocks at a time and in CBC encryption. There the three kinds of round
// take 11, 9 and 11 cycles, and each block's first round overlaps the one before.
//
// The key's rotation is free to go further. Two copies are rotated so that the first two S-boxes' indexes
// land already multiplied by 4, which makes their loads a cycle shorter.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/cast5/cast5_amd64.s -stubs ../../internal/cast5/stubs_amd64.go -pkg cast5

const rounds = 16

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptBMI1", "boxes *[4][256]uint32, masks *[16]uint32, rotations *[16][2]uint8, chain *[2]uint32",
		"encrypts whole blocks. Each round's rotations are its key's plus 10 and plus 18.")
	first, second := table.Pointer("boxes", R8), Mem{Base: R9}
	LEAQ(first.Offset(1024), second.Base)
	masks, rotations := table.Pointer("masks", R10), table.Pointer("rotations", R11)
	thirdField, fourthField := R12L, R13L
	MOVL(U32(8<<8|18), thirdField)
	MOVL(U32(8<<8|10), fourthField)
	left, right, masked, f := EAX, EBX, EDX, EDI
	chain := table.Pointer("chain", RSI)
	MOVL(chain, left)
	MOVL(chain.Offset(4), right)

	// lookUp leaves the first S-box's entry in f, and returns the other three.
	lookUp := func(round int) (b, c, d Mem) {
		MOVBLZX(rotations.Offset(2*round), ECX)
		MOVL(masked, ESI)
		ROLL(CL, masked)
		MOVBLZX(rotations.Offset(2*round+1), ECX)
		ROLL(CL, ESI)
		MOVL(masked, f)
		ANDL(U32(0x3fc), f)
		ANDL(U32(0x3fc), ESI)
		BEXTRL(thirdField, masked, ECX)
		BEXTRL(fourthField, masked, EDX)
		MOVL(first.Idx(RDI, 1), f)
		return second.Idx(RSI, 1), first.Offset(2048).Idx(RCX, 4), first.Offset(3072).Idx(RDX, 4)
	}

	table.EachBlock(8, R14, R15, func(dst, src Mem) {
		for i, half := range []GPPhysical{left, right} {
			MOVL(src.Offset(4*i), ESI)
			BSWAPL(ESI)
			XORL(ESI, half)
		}
		x, y := right, left
		for round := range rounds {
			mask := masks.Offset(4 * round)
			switch round % 3 {
			case 0:
				MOVL(mask, masked)
				ADDL(x, masked)
				b, c, d := lookUp(round)
				XORL(b, f)
				SUBL(c, f)
				ADDL(d, f)
				if round < rounds-1 { // the next round's mask is an XOR, so it can go in ahead of f
					MOVL(mask.Offset(4), masked)
					XORL(y, masked)
					XORL(f, masked)
				}
			case 1:
				b, c, d := lookUp(round)
				SUBL(b, f)
				ADDL(c, f)
				XORL(d, y)
			case 2:
				MOVL(mask, masked)
				SUBL(x, masked)
				b, c, d := lookUp(round)
				ADDL(b, f)
				XORL(c, f)
				SUBL(d, f)
			}
			XORL(f, y)
			x, y = y, x
		}
		table.Swap(RAX, RBX, RSI)
		for i, half := range []GPPhysical{left, right} {
			MOVL(half, ESI)
			BSWAPL(ESI)
			MOVL(ESI, dst.Offset(4*i))
		}
	})

	chain = table.Pointer("chain", RSI)
	MOVL(left, chain)
	MOVL(right, chain.Offset(4))
	RET()
	quads()
	Generate()
}
