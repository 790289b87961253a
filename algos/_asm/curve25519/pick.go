package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
	"sslspeed/algos/_asm/internal/vector"
)

// rowEntries is for a width of 7 bits, the most whose scan an addition hides.
const rowEntries, productsInAddition = 64, 7

var (
	found                     = []VecPhysical{Y0, Y1, Y2}
	countdown, minusOne, mask = Y3, Y4, Y5
)

// picking is mulx, with part of a table's scan before each product. The vector units are idle otherwise.
type picking struct {
	mulx
	products int
}

// test reads the flag where it lies, since its register holds the row.
func (*picking) test(word) { CMPQ(param.Address("negate"), U8(0)) }

func (p *picking) mul(z, x, y slot) {
	for entry := p.products * rowEntries / productsInAddition; entry < (p.products+1)*rowEntries/productsInAddition; entry++ {
		VPADDQ(minusOne, countdown, countdown)
		VPCMPEQQ(minusOne, countdown, mask)
		for i, r := range found {
			VPAND(slot{2, len(found)*entry + i}.address(), mask, Y6)
			VPOR(Y6, r, r)
		}
	}
	p.products++
	p.mulx.mul(z, x, y)
}

func addAndPick() {
	TEXT("addAndPickADX", NOSPLIT, "func(p "+point+", q *[3][4]uint64, negate uint64, row *[3][4]uint64, index uint64)")
	Pragma("noescape")
	AllocLocal(8 * vector.Size)
	for i, name := range []string{"p", "q", "row"} {
		Load(Param(name), mulxWords[i])
	}
	VPBROADCASTQ(param.Address("index"), countdown)
	VPCMPEQD(countdown, countdown, minusOne)
	for _, r := range found {
		VPXOR(r, r, r)
	}
	add(&picking{}, true)
	for i, r := range found {
		VMOVDQU(r, slot{1, i}.address())
	}
	VZEROUPPER()
	RET()
}
