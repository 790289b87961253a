package table

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Halves is the two words of an 8-byte block, in the order that a Feistel network has them.
type Halves struct{ Left, Right GPPhysical }

// Quads generates a Feistel network on four blocks at a time, which is enough to hide the latency of its
// lookups. The parameter keys is four S-boxes of 32-bit words, and then whatever the rounds need.
//
// The network must end with its halves exchanged. It may use AX, CX, SI and DI.
func Quads(name string, network func(boxes, keys Mem, blocks []Halves)) {
	Begin(name, "keys []uint32", "runs batches of four blocks.")
	boxes := Mem{Base: Load(Param("keys").Base(), R14)}
	blocks := []Halves{{EBX, EDX}, {R8L, R9L}, {R10L, R11L}, {R12L, R13L}}
	EachBlock(8*len(blocks), RBP, R15, func(dst, src Mem) {
		for i, b := range blocks {
			MOVQ(src.Offset(8*i), b.Right.As64())
			BSWAPQ(b.Right.As64())
			RORXQ(U8(32), b.Right.As64(), b.Left.As64())
		}
		network(boxes, boxes.Offset(4*1024), blocks)
		for i, b := range blocks {
			for n, word := range []GPPhysical{b.Right, b.Left} {
				BSWAPL(word)
				MOVL(word, dst.Offset(8*i+4*n))
			}
		}
	})
	RET()
}

// Turn gives the half that a round reads, and the one that it changes, if the first round reads the left.
func (h Halves) Turn(round int) (from, to GPPhysical) {
	if round%2 == 0 {
		return h.Left, h.Right
	}
	return h.Right, h.Left
}
