package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// scanner emits the look-up of the next point to add, which reads a whole row, a part at a time. The
// vector units are idle during a point addition, so parts between its products cost almost nothing.
type scanner struct {
	name    string
	found   []VecPhysical
	entries int // in a part
	parts   int
	next    Mem // holds the address of the next entry
	end     Mem
}

var (
	wanted, count, minusOne = Y8, Y9, Y10
	mask, masked            = Y11, Y12
)

// newScanner starts on the function's row and index, with two words of room.
func newScanner(f *field, room Mem) *scanner {
	// Eight parts then cover a row of the usual length.
	s := &scanner{name: f.name, found: vector.All()[:(len(f.prime)+1)/2], entries: 8, next: room, end: room.Offset(8)}
	if len(f.prime) > 6 {
		s.entries = 4
	}
	Load(Param("row").Base(), RAX)
	Load(Param("row").Len(), RDX)
	LEAQ(Mem{Base: RAX, Index: RDX, Scale: 8}, RDX)
	MOVQ(RAX, s.next)
	MOVQ(RDX, s.end)
	VMOVQ(Load(Param("index"), RAX), wanted.AsX())
	VPBROADCASTD(wanted.AsX(), wanted)
	VPCMPEQD(wanted, wanted, minusOne)
	for _, x := range append(s.found[:len(s.found):len(s.found)], count) {
		VPXOR(wanted, wanted, x)
	}
	return s
}

// part scans some entries, if any are left. The last part goes on to the end of the row.
func (s *scanner) part(last bool) {
	s.parts++
	again, done := fmt.Sprint(s.name, "Scan", s.parts), fmt.Sprint(s.name, "Scanned", s.parts)
	if last {
		Label(again)
	}
	MOVQ(s.next, RAX)
	CMPQ(RAX, s.end)
	JEQ(LabelRef(done))
	for entry := range s.entries {
		VPCMPEQD(wanted, count, mask)
		VPSUBD(minusOne, count, count)
		for i, found := range s.found {
			VPAND(Mem{Base: RAX, Disp: (entry*len(s.found) + i) * vector.Size}, mask, masked)
			VPOR(masked, found, found)
		}
	}
	ADDQ(U32(s.entries*len(s.found)*vector.Size), s.next)
	if last {
		JMP(LabelRef(again))
	}
	Label(done)
}

// finish replaces q with the entry, unless the row is empty.
func (s *scanner) finish() {
	s.part(true)
	TESTQ(Load(Param("row").Len(), RAX), RAX)
	JEQ(LabelRef(s.name + "Done"))
	Load(Param("q").Base(), RAX)
	for i, found := range s.found {
		VMOVDQU(found, Mem{Base: RAX, Disp: i * vector.Size})
	}
	Label(s.name + "Done")
	VZEROUPPER()
}
