// Command comb generates AVX2 look-ups that read the whole of a table, whichever entry is wanted.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

//go:generate go run . -out ../../internal/comb/select_amd64.s -stubs ../../internal/comb/select_amd64.go -pkg comb

const entriesPerTurn = 4

func main() {
	ConstraintExpr("!purego")
	for words := 8; words <= 20; words += 4 {
		selectEntry(words)
	}
	Generate()
}

func selectEntry(words int) {
	TEXT(fmt.Sprint("select", words), NOSPLIT, fmt.Sprintf("func(entry *[%d]uint64, row []uint64, index uint64)", words))
	Pragma("noescape")
	row, left := Load(Param("row").Base(), GP64()), Load(Param("row").Len(), GP64())
	countdown, zero, minusOne := YMM(), YMM(), YMM()
	VMOVQ(Load(Param("index"), GP64()), countdown.AsX())
	VPBROADCASTD(countdown.AsX(), countdown)
	VPXOR(zero, zero, zero)
	VPCMPEQD(zero, zero, minusOne)
	found := make([]Op, words/4)
	for i := range found {
		found[i] = YMM()
		VMOVDQA(zero, found[i])
	}

	Label("scan")
	for entry := range entriesPerTurn {
		mask := YMM()
		VPCMPEQD(zero, countdown, mask)
		VPADDD(minusOne, countdown, countdown)
		for i := range found {
			part := YMM()
			VPAND(Mem{Base: row, Disp: 8*words*entry + 32*i}, mask, part)
			VPOR(part, found[i], found[i])
		}
	}
	ADDQ(U32(8*words*entriesPerTurn), row)
	SUBQ(U8(words*entriesPerTurn), left)
	JHI(LabelRef("scan"))

	entry := Load(Param("entry"), GP64())
	for i := range found {
		VMOVDQU(found[i], Mem{Base: entry, Disp: 32 * i})
	}
	VZEROUPPER()
	RET()
}
