// Command block generates the passes that the modes of a block cipher make over a text, 64 bytes a turn.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/block/block_amd64.s -stubs ../../internal/block/stubs_amd64.go -pkg block

const turn = 2 * vector.Size

func main() {
	ConstraintExpr("!purego")
	xor()
	count()
	Generate()
}

func xor() {
	TEXT("xorAVX2", NOSPLIT, "func(dst, a, b []byte)")
	Doc("xorAVX2 fills dst with the XOR of a and b, from the end down. It takes one turn or more.")
	Pragma("noescape")
	left := Load(Param("dst").Len(), GP64())
	lastTurn := func(name string) Mem {
		return Mem{Base: Load(Param(name).Base(), GP64()), Index: left, Scale: 1, Disp: -turn}
	}
	dst, a, b := lastTurn("dst"), lastTurn("a"), lastTurn("b")
	Label("turn")
	for at := turn - vector.Size; at >= 0; at -= vector.Size {
		VMOVDQU(a.Offset(at), Y0)
		VPXOR(b.Offset(at), Y0, Y0)
		VMOVDQU(Y0, dst.Offset(at))
	}
	SUBQ(U8(turn), left)
	JNZ(LabelRef("turn"))
	VZEROUPPER()
	RET()
}

func count() {
	TEXT("countAVX2", NOSPLIT, "func(dst []byte, upper, lower uint64)")
	Doc("countAVX2 fills dst with big-endian counters, of which only the lower word counts. It takes one turn or more.")
	Pragma("noescape")
	dst, left := Mem{Base: Load(Param("dst").Base(), GP64())}, Load(Param("dst").Len(), GP64())
	counters, step, reversal := Y0, Y1, Y2
	VMOVQ(Load(Param("lower"), GP64()), X0)
	VPINSRQ(U8(1), Load(Param("upper"), GP64()), X0, X0)
	VINSERTI128(U8(1), X0, counters, counters)
	VPADDQ(vector.Qwords("lanes", 0, 0, 1, 0), counters, counters)
	VMOVDQU(vector.Qwords("step", 2, 0, 2, 0), step)
	VMOVDQU(vector.Table("reversal", vector.Size, func(i int) byte { return byte(15 - i%16) }), reversal)
	Label("turn")
	for at := 0; at < turn; at += vector.Size {
		VPSHUFB(reversal, counters, Y3)
		VPADDQ(step, counters, counters)
		VMOVDQU(Y3, dst.Offset(at))
	}
	ADDQ(U8(turn), dst.Base)
	SUBQ(U8(turn), left)
	JNZ(LabelRef("turn"))
	VZEROUPPER()
	RET()
}
