package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

// refill generates the key schedule's chain of encryptions, in which bcrypt spends its time.
func refill() {
	TEXT("refillBMI1", NOSPLIT, "func(s *[4][256]uint32, p *[18]uint32)")
	Doc("refillBMI1 replaces p and then s with a chain of encryptions that starts from zero.")
	Pragma("noescape")
	s, p := table.Pointer("s", R8), table.Pointer("p", R9)
	bytes := table.NewBytes(R11, R12)
	left, right, at, end := EAX, EBX, Mem{Base: R13}, R14
	XORL(left, left)
	XORL(right, right)
	for _, array := range []struct {
		name  string
		start Mem
		words int
	}{{"p", p, rounds + 2}, {"s", s, 4 * 256}} {
		LEAQ(array.start, at.Base)
		LEAQ(array.start.Offset(4*array.words), end)
		Label(array.name)
		XORL(p, left)
		XORL(p.Offset(4), right)
		feistel(s, p, bytes)
		XORL(p.Offset(4*(rounds+1)), left)
		MOVL(left, at)
		MOVL(right, at.Offset(4))
		ADDQ(U8(8), at.Base)
		CMPQ(at.Base, end)
		JB(LabelRef(array.name))
	}
	RET()
}
