// Command blowfish generates Blowfish's key schedule, its CBC encryption, and four blocks at a time. In CBC a
// round takes 10 cycles: 1 to extract, 5 to load and 4 to combine. Each block's first round overlaps the one before.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/blowfish/blowfish_amd64.s -stubs ../../internal/blowfish/stubs_amd64.go -pkg blowfish

const rounds = 16

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptBMI1", "s *[4][256]uint32, p *[18]uint32, chain *[2]uint32", "encrypts whole blocks.")
	s, p, chain := table.Pointer("s", R8), table.Pointer("p", R9), table.Pointer("chain", R10)
	bytes := table.NewBytes(R11, R12)
	left, right, lastKey := EAX, EBX, p.Offset(4*(rounds+1))
	Comment("Between blocks, the left half lacks the last key")
	MOVL(chain, left)
	MOVL(chain.Offset(4), right)
	XORL(lastKey, left)

	table.EachBlock(8, R13, R14, func(dst, src Mem) {
		for i, half := range []GPPhysical{left, right} {
			MOVL(src.Offset(4*i), ESI)
			BSWAPL(ESI)
			XORL(p.Offset(4*i), ESI)
			if half == left {
				XORL(lastKey, ESI)
			}
			XORL(ESI, half)
		}
		feistel(s, p, bytes)
		for i, half := range []GPPhysical{left, right} {
			MOVL(half, ESI)
			if half == left {
				XORL(lastKey, ESI)
			}
			BSWAPL(ESI)
			MOVL(ESI, dst.Offset(4*i))
		}
	})

	XORL(lastKey, left)
	MOVL(left, chain)
	MOVL(right, chain.Offset(4))
	RET()
	refill()
	quads()
	Generate()
}

// feistel runs the rounds on the halves in AX and BX, which have the first two keys and will lack the last.
func feistel(s, p Mem, bytes table.Bytes) {
	x, y := EAX, EBX
	for i := 1; i <= rounds; i++ {
		if i > 1 {
			XORL(p.Offset(4*i), y)
		}
		for box, combine := range []func(Op, Op){MOVL, ADDL, XORL, ADDL} {
			bytes.Extract(3-box, x, RSI)
			combine(s.Offset(1024*box).Idx(RSI, 4), EDI)
		}
		XORL(EDI, y)
		x, y = y, x
	}
	table.Swap(RAX, RBX, RSI)
}
