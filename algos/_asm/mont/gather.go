package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
)

// gatherer is one width of vector. Each reads the whole table: a masked load might skip what it does not want.
type gatherer struct {
	name, doc string
	size      int
	vector    func() VecVirtual
	// indexes gives each lane its index from first or from second, in first.
	indexes func(first, second VecVirtual)
	// equal returns ones in the lanes where x is y.
	equal func(x, y VecVirtual) VecVirtual
	take  func(entry Mem, mask, sum VecVirtual)
	store func(...Op)
}

var gatherAVX2 = gatherer{
	name: "gatherAVX2", doc: "four limbs. The low and the high half of each vector", size: 32, vector: YMM,
	indexes: func(first, second VecVirtual) { VPBLENDD(Imm(0xf0), second, first, first) },
	equal: func(x, y VecVirtual) VecVirtual {
		mask := YMM()
		VPCMPEQD(x, y, mask)
		return mask
	},
	take: func(entry Mem, mask, sum VecVirtual) {
		masked := YMM()
		VPAND(entry, mask, masked)
		VPOR(masked, sum, sum)
	},
	store: func(ops ...Op) { VMOVDQU(ops[0], ops[1]) },
}

var gatherAVX512 = gatherer{
	name: "gatherAVX512", doc: "eight limbs. The even and the odd limbs", size: 64, vector: ZMM,
	indexes: func(first, second VecVirtual) { VPUNPCKLQDQ(second, first, first) },
	equal: func(x, y VecVirtual) VecVirtual {
		bits, mask := K(), ZMM()
		VPCMPEQD(x, y, bits)
		VPMOVM2D(bits, mask)
		return mask
	},
	take:  func(entry Mem, mask, sum VecVirtual) { VPTERNLOGQ(U8(0xf8), entry, mask, sum) },
	store: VMOVDQU64,
}

// emit reads the table in columns, the widest that still fit first, so that one mask serves many loads.
func (g gatherer) emit(widths ...int) {
	TEXT(g.name, NOSPLIT, "func(z, table []uint, first, second uint)")
	Doc(g.name+" is Engine.gather, for multiples of four entries and of", g.doc+" have an index of their own.")
	Pragma("noescape")
	z, column := Load(Param("z").Base(), GP64()), Load(Param("table").Base(), GP64())
	stride, end := Load(Param("z").Len(), GP64()), Load(Param("table").Len(), GP64())
	left, index, second := GP64(), g.vector(), g.vector()
	SHLQ(Imm(3), stride)
	MOVQ(stride, left)
	LEAQ(Mem{Base: column, Index: end, Scale: 8}, end)
	VPBROADCASTD(param.Address("first"), index)
	VPBROADCASTD(param.Address("second"), second)
	g.indexes(index, second)
	minusOne := g.equal(index, index)
	for _, vectors := range widths {
		label := func(name string) string { return fmt.Sprint(name, vectors) }
		Label(label("column"))
		CMPQ(left, U32(g.size*vectors))
		JB(LabelRef(label("done")))
		entry, zeros := GP64(), make([]VecVirtual, 1+vectors)
		for j := range zeros {
			zeros[j] = g.vector()
			VXORPS(zeros[j], zeros[j], zeros[j])
		}
		i, sums := zeros[0], zeros[1:]
		MOVQ(column, entry)
		Label(label("entry"))
		for range (4 + vectors - 1) / vectors { // narrow columns take two or four entries a turn
			mask := g.equal(i, index)
			VPSUBD(minusOne, i, i)
			for j, sum := range sums {
				g.take(Mem{Base: entry, Disp: g.size * j}, mask, sum)
			}
			ADDQ(stride, entry)
		}
		CMPQ(entry, end)
		JB(LabelRef(label("entry")))
		for j, sum := range sums {
			g.store(sum, Mem{Base: z, Disp: g.size * j})
		}
		ADDQ(U32(g.size*vectors), z)
		ADDQ(U32(g.size*vectors), column)
		SUBQ(U32(g.size*vectors), left)
		JMP(LabelRef(label("column")))
		Label(label("done"))
	}
	VZEROUPPER()
	RET()
}
