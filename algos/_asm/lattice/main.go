// Command lattice generates AVX2 code that moves coefficients to and from fields of any width.
//
// Each turn of a loop has eight 32-bit words, which hold a field each, or two of them for 16-bit
// coefficients. All that depends on the width is in a lattice.layout.
package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/polynomial"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/lattice/lattice_amd64.s -stubs ../../internal/lattice/stubs_amd64.go -pkg lattice

// The rows of a lattice.layout, which explains them.
const (
	rowGather = iota
	rowRightShift
	rowMask
	rowFlip
	rowBias
	rowPairing
	rowEvenShift
	rowOddShift
	rowScatter
)

const layoutParameters = "layout *[11][32]byte, step int"

func main() {
	ConstraintExpr("!purego")
	for _, f := range []format{{polynomial.Short, "ShortsAVX2"}, {polynomial.Word, "WordsAVX2"}} {
		f.pack()
		f.unpack()
		f.sift()
	}
	Generate()
}

type format struct {
	polynomial.Lane
	suffix string
}

// cursor walks over packed bytes, and has the layout's rows in registers.
type cursor struct {
	low, high Mem // the bytes of each half of a vector
	step      Register
	rows      map[int]VecVirtual
}

func newCursor(parameter string, rows ...int) cursor {
	c := cursor{low: polynomial.Pointer(parameter), step: Load(Param("step"), GP64()), rows: map[int]VecVirtual{}}
	half := Load(Param("step"), GP64())
	SHRQ(U8(1), half)
	c.high = c.low.Idx(half, 1)
	layout := polynomial.Pointer("layout")
	for _, row := range rows {
		c.rows[row] = polynomial.Fetch(layout.Offset(row * vector.Size))
	}
	return c
}

func (f format) pack() {
	f.Function("pack"+f.suffix, "(dst *byte, src *poly, "+layoutParameters+")", "is Format.Pack.")
	c, zero := newCursor("dst", rowFlip, rowBias, rowPairing, rowEvenShift, rowOddShift, rowScatter, rowScatter+1, rowScatter+2), f.Constant(0)
	f.Each("src", func(at []Mem) {
		even, odd := polynomial.Fetch(at[0]), YMM()
		if f.Lane == polynomial.Short {
			VPMADDWD(c.rows[rowPairing], even, even)
		} else {
			c.mirror(even)
		}
		VPSRLQ(U8(32), even, odd)
		VPBLENDD(U8(0xaa), zero, even, even)
		VPSLLVQ(c.rows[rowEvenShift], even, even)
		VPSLLVQ(c.rows[rowOddShift], odd, odd)
		VPOR(odd, even, even)
		out, carried := YMM(), YMM()
		VINSERTI128(U8(1), even.AsX(), even, carried)
		VPSHUFB(c.rows[rowScatter], even, out)
		VPSHUFB(c.rows[rowScatter+1], even, even)
		VPSHUFB(c.rows[rowScatter+2], carried, carried)
		VPOR(even, out, out)
		VPOR(carried, out, out)
		VMOVDQU(out.AsX(), c.low)
		VEXTRACTI128(U8(1), out, c.high)
		ADDQ(c.step, c.low.Base)
	})
	polynomial.End()
}

// mirror takes each word from the format's top, if it has one.
func (c cursor) mirror(v VecVirtual) {
	VPXOR(c.rows[rowFlip], v, v)
	VPADDD(c.rows[rowBias], v, v)
}

// next returns the next vector of fields, cut down to the mask.
func (f format) next(c cursor, mask VecVirtual) VecVirtual {
	v := YMM()
	VBROADCASTI128(c.low, v)
	VINSERTI128(U8(1), c.high, v, v)
	ADDQ(c.step, c.low.Base)
	VPSHUFB(c.rows[rowGather], v, v)
	VPSRLVD(c.rows[rowRightShift], v, v)
	if f.Lane == polynomial.Short {
		odd := YMM()
		VPSLLVD(c.rows[rowBias], v, odd)
		VPBLENDW(U8(0xaa), odd, v, v)
	}
	VPAND(mask, v, v)
	return v
}

func (f format) unpack() {
	f.Function("unpack"+f.suffix, "(dst *poly, src *byte, "+layoutParameters+")", "is Format.Unpack.")
	c := newCursor("src", rowGather, rowRightShift, rowMask, rowFlip, rowBias)
	f.Each("dst", func(at []Mem) {
		v := f.next(c, c.rows[rowMask])
		if f.Lane == polynomial.Word {
			c.mirror(v)
		}
		VMOVDQU(v, at[0])
	})
	polynomial.End()
}

// sift reads a batch of vectors before it stores any. Where a store goes depends on the fields before
// it, and a processor that lets no load pass such a store would otherwise take them one by one.
func (f format) sift() {
	const batch = 7 // a block of SHAKE128, in both standards' matrices
	f.Function("sift"+f.suffix, "(dst *poly, have int, src *byte, size int, limit, mask uint32, "+layoutParameters+") int", "is Format.Sift.")
	c := newCursor("src", rowGather, rowRightShift, rowBias)
	limit, mask := f.Spread(Load(Param("limit"), GP32())), f.Spread(Load(Param("mask"), GP32()))
	have, left, table := Load(Param("have"), GP64()), Load(Param("size"), GP64()), Mem{Base: GP64()}
	dst := polynomial.Pointer("dst").Idx(have, uint8(f.Lane))
	LEAQ(f.survivors(), table.Base)
	Label("batches")
	var fields [batch]VecVirtual
	for i := range fields {
		fields[i] = f.next(c, mask)
	}
	if f.Lane == polynomial.Word {
		keepAll(fields[:], limit, dst, c.step, left)
	}
	// The lanes that are kept: a byte for each vector of words, or in each set for one half of the shorts.
	sets := []GPVirtual{GP64(), GP64()}[:polynomial.Word/f.Lane]
	for i, v := range fields {
		f.compact(v, limit, table, func(half int, set GPVirtual) {
			if i == 0 {
				sets[half] = set
				return
			}
			SHLQ(U8(8*i), set)
			ORQ(set, sets[half])
		})
	}
	for _, v := range fields {
		for half, set := range sets {
			switch {
			case f.Lane == polynomial.Word:
				VMOVDQU(v, dst)
			case half == 0:
				VMOVDQU(v.AsX(), dst)
			default:
				VEXTRACTI128(U8(1), v, dst)
			}
			kept := GP64()
			MOVBQZX(set.As8(), kept)
			SHRQ(U8(8), set)
			POPCNTQ(kept, kept)
			ADDQ(kept, have)
		}
		SUBQ(c.step, left)
		JLE(LabelRef("done"))
	}
	CMPQ(have, U32(256))
	JB(LabelRef("batches"))
	Label("done")
	Store(have, ReturnIndex(0))
	polynomial.End()
}

// keepAll ends a sift whose last batch has nothing to reject, as with 19 in 20 blocks of ML-DSA's matrix.
func keepAll(fields []VecVirtual, limit VecVirtual, dst Mem, step, left Register) {
	size, largest, below := GP64(), YMM(), GP32()
	IMUL3Q(U8(len(fields)), step, size)
	CMPQ(size, left)
	JNE(LabelRef("reject"))
	VMOVDQA(fields[0], largest)
	for _, v := range fields[1:] {
		VPMAXSD(v, largest, largest)
	}
	VPCMPGTD(largest, limit, largest)
	VMOVMSKPS(largest, below)
	CMPL(below, U32(0xff))
	JNE(LabelRef("reject"))
	for i, v := range fields {
		VMOVDQU(v, dst.Offset(i*vector.Size))
	}
	ADDQ(U8(8*len(fields)), dst.Index)
	JMP(LabelRef("done"))
	Label("reject")
}

// compact moves the fields that are below the limit to the front of v, or of each half for shorts. It
// hands over the set of their lanes.
func (f format) compact(v, limit VecVirtual, table Mem, kept func(half int, set GPVirtual)) {
	below, set := YMM(), GP64()
	if f.Lane == polynomial.Word {
		VPCMPGTD(v, limit, below)
		VMOVMSKPS(below, set.As32())
		VPMOVZXBD(table.Idx(set, 8), below)
		VPERMD(v, below, v)
		kept(0, set)
		return
	}
	low, doubled := GP64(), GP64()
	VPCMPGTW(v, limit, below)
	VPACKSSWB(below, below, below)
	VPMOVMSKB(below, set.As32())
	MOVBQZX(set.As8(), low)
	SHRL(U8(24), set.As32())
	LEAQ(Mem{Base: low}.Idx(low, 1), doubled)
	VBROADCASTI128(table.Idx(doubled, 8), below)
	LEAQ(Mem{Base: set}.Idx(set, 1), doubled)
	VINSERTI128(U8(1), table.Idx(doubled, 8), below, below)
	VPSHUFB(below, v, v)
	kept(0, low)
	kept(1, set)
}

// survivors is a table with, for every set of eight lanes, the shuffle that moves them to the front.
func (f format) survivors() Mem {
	perLane := 1 // a word's number, or the numbers of a short's two bytes
	if f.Lane == polynomial.Short {
		perLane = 2
	}
	return vector.Table("surviving"+f.suffix, 256*8*perLane, func(i int) byte {
		set := uint8(i / perLane / 8)
		for range i / perLane % 8 {
			set &= set - 1
		}
		return byte(bits.TrailingZeros8(set)%8*perLane + i%perLane)
	})
}
