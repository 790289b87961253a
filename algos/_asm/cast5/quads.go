package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

// The keys are the masks, and then the rotations plus 16, which brings the first two indexes to the bottom.
func quads() {
	// Each kind of round takes these in turn, from its own place: for the mask, and then for three S-boxes.
	operations := []func(Op, Op){ADDL, XORL, SUBL}
	for direction, name := range []string{"encryptQuadsBMI2", "decryptQuadsBMI2"} {
		table.Quads(name, func(boxes, keys Mem, blocks []table.Halves) {
			for turn := range rounds {
				round := [2]int{turn, rounds - 1 - turn}[direction]
				MOVL(keys.Offset(4*(rounds+round)), ECX)
				for _, b := range blocks {
					from, to := b.Turn(turn + 1)
					MOVL(keys.Offset(4*round), EAX)
					operations[round%3](from, EAX)
					ROLL(CL, EAX)
					for box, index := range []Register{AH, AL, AH, AL} {
						combine := operations[(round+box)%3]
						switch box {
						case 0:
							combine = MOVL
						case 2:
							SHRL(U8(16), EAX)
						}
						MOVBLZX(index, ESI)
						combine(boxes.Offset(1024*box).Idx(RSI, 4), EDI)
					}
					XORL(EDI, to)
				}
			}
		})
	}
}
