// Command poly1305 generates the Poly1305 kernels.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"sslspeed/algos/_asm/internal/poly"
)

//go:generate go run . -out ../../internal/poly1305/poly1305_amd64.s -stubs ../../internal/poly1305/stubs_amd64.go -pkg poly1305

func main() {
	ConstraintExpr("!purego")
	scalar()
	finish()
	wide()
	ifma()
	Generate()
}

func scalar() {
	TEXT("blocksBMI2", NOSPLIT, "func(mac *[8]uint64, blocks []byte)")
	Doc("blocksBMI2 takes in whole blocks.")
	wholeBlocks().Close()
	RET()
}

func finish() {
	TEXT("finishBMI2", NOSPLIT, "func(mac *[8]uint64, blocks []byte, shortLow, shortHigh uint64, tag *[16]byte)")
	Doc("finishBMI2 takes in whole blocks, and then a short one with its closing 1, unless that is zero.",
		"It writes the tag, and leaves mac ready for a new message.")
	accumulator := wholeBlocks()
	low, high, either := Load(Param("shortLow"), GP64()), Load(Param("shortHigh"), GP64()), GP64()
	MOVQ(low, either)
	ORQ(high, either)
	JZ(LabelRef("tag"))
	accumulator.ShortBlock(low, high)
	Label("tag")
	accumulator.Tag(Mem{Base: Load(Param("tag"), GP64())})
	RET()
}

func wholeBlocks() *poly.Accumulator {
	Pragma("noescape")
	at, end := Load(Param("blocks").Base(), GP64()), Load(Param("blocks").Len(), GP64())
	accumulator := poly.OpenInPlace()
	ADDQ(at, end)
	CMPQ(at, end)
	JAE(LabelRef("done"))
	Label("block")
	accumulator.Block(at)
	CMPQ(at, end)
	JB(LabelRef("block"))
	Label("done")
	return accumulator
}
