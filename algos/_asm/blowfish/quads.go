package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

func quads() {
	table.Quads("cryptBMI2", func(s, p Mem, blocks []table.Halves) {
		second, third := EAX, ECX
		MOVL(U32(8<<8|16), second)
		MOVL(U32(8<<8|8), third)
		entry := func(box int) Mem { return s.Offset(1024*box).Idx(RSI, 4) }
		for _, b := range blocks {
			XORL(p, b.Left)
		}
		for round := range rounds {
			for _, b := range blocks {
				from, to := b.Turn(round)
				MOVL(from, ESI)
				SHRL(U8(24), ESI)
				MOVL(entry(0), EDI)
				BEXTRL(second, from, ESI)
				ADDL(entry(1), EDI)
				BEXTRL(third, from, ESI)
				XORL(entry(2), EDI)
				MOVBLZX(from.As8(), ESI)
				ADDL(entry(3), EDI)
				XORL(p.Offset(4*(round+1)), to)
				XORL(EDI, to)
			}
		}
		for _, b := range blocks {
			XORL(p.Offset(4*(rounds+1)), b.Right)
		}
	})
}
