package main

import (
	"strconv"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// blockRoom is the bytes that each of the four states has for a block: the longest, in whole vectors.
const blockRoom = 192

// permuteFour keeps the same lane of four states in a vector. A round is 184 logical operations, so
// four vector units need at least 46 cycles for it.
func permuteFour() {
	TEXT("permuteFourAVX2", 0, "func(states *[25][4]uint64, constants *[24]uint64)")
	Doc("permuteFourAVX2 applies Keccak-f[1600] to four states.")
	Pragma("noescape")
	states, other := Mem{Base: Load(Param("states"), GP64())}, vector.Scratch(side*side)
	constant, end := Mem{Base: Load(Param("constants"), GP64())}, GP64()
	LEAQ(constant.Offset(8*24), end)
	var parity [side]VecVirtual
	for x := range side {
		parity[x] = YMM()
		VMOVDQU(lanes(states, x, 0), parity[x])
		for y := 1; y < side; y++ {
			VPXOR(lanes(states, x, y), parity[x], parity[x])
		}
	}
	Label("rounds")
	roundOfFour(other, states, constant, parity)
	roundOfFour(states, other, constant.Offset(8), parity)
	ADDQ(U8(16), constant.Base)
	CMPQ(constant.Base, end)
	JB(LabelRef("rounds"))
	VZEROUPPER()
	RET()
}

func lanes(states Mem, x, y int) Mem { return states.Offset(vector.Size * (x + side*y)) }

// roundOfFour takes the parity of src's columns, and leaves that of dst's.
func roundOfFour(dst, src, constant Mem, parity [side]VecVirtual) {
	Comment("θ")
	var effect [side]VecVirtual
	for x := range side {
		effect[x] = YMM()
		rotate(1, parity[(x+1)%side], effect[x])
		VPXOR(parity[(x+side-1)%side], effect[x], effect[x])
	}
	for y := range side {
		Commentf("ρ, π and χ of row %d", y)
		var b [side]VecVirtual
		for x := range side {
			fromX, fromY := (x+3*y)%side, x
			b[x] = YMM()
			VPXOR(lanes(src, fromX, fromY), effect[fromX], b[x])
			rotate(rotations()[fromX][fromY], b[x], b[x])
		}
		for x := range side {
			result := parity[x]
			if y > 0 {
				result = YMM()
			}
			VPANDN(b[(x+2)%side], b[(x+1)%side], result)
			VPXOR(b[x], result, result)
			if x == 0 && y == 0 {
				everyState := YMM()
				VPBROADCASTQ(constant, everyState)
				VPXOR(everyState, result, result)
			}
			VMOVDQU(result, lanes(dst, x, y))
			if y > 0 {
				VPXOR(result, parity[x], parity[x])
			}
		}
	}
}

func rotate(by int, src, dst VecVirtual) {
	if by == 0 {
		return
	}
	if by%8 == 0 {
		name := "rotate" + strconv.Itoa(by)
		VPSHUFB(vector.Table(name, vector.Size, func(i int) byte { return byte(i&8 | (i-by/8)&7) }), src, dst)
		return
	}
	wrapped := YMM()
	VPSRLQ(U8(64-by), src, wrapped)
	if by == 1 { // more units add than shift
		VPADDQ(src, src, dst)
	} else {
		VPSLLQ(U8(by), src, dst)
	}
	VPOR(wrapped, dst, dst)
}

func gatherFour() {
	TEXT("gatherFourAVX2", NOSPLIT, "func(states *[25][4]uint64, blocks *[4][192]byte)")
	Doc("gatherFourAVX2 sets each state to its block, and the last lane to zero.")
	Pragma("noescape")
	states, blocks := Mem{Base: Load(Param("states"), GP64())}, Mem{Base: Load(Param("blocks"), GP64())}
	for at := 0; at < blockRoom; at += vector.Size {
		transpose(states.Offset(4*at), vector.Size, blocks.Offset(at), blockRoom)
	}
	zero := YMM()
	VPXOR(zero, zero, zero)
	VMOVDQU(zero, lanes(states, side-1, side-1))
	VZEROUPPER()
	RET()
}

func spreadFour() {
	TEXT("spreadFourAVX2", NOSPLIT, "func(blocks *[4][192]byte, states *[25][4]uint64)")
	Doc("spreadFourAVX2 sets each block to the start of its state.")
	Pragma("noescape")
	states, blocks := Mem{Base: Load(Param("states"), GP64())}, Mem{Base: Load(Param("blocks"), GP64())}
	for at := 0; at < blockRoom; at += vector.Size {
		transpose(blocks.Offset(at), blockRoom, states.Offset(4*at), vector.Size)
	}
	VZEROUPPER()
	RET()
}

// transpose copies four rows of four lanes to four columns. Each side has its own step between rows.
func transpose(dst Mem, dstStep int, src Mem, srcStep int) {
	for half := range 2 {
		var rows [2]VecVirtual
		for i := range rows {
			rows[i] = YMM()
			VBROADCASTI128(src.Offset(i*srcStep+16*half), rows[i])
			VINSERTI128(U8(1), src.Offset((i+2)*srcStep+16*half), rows[i], rows[i])
		}
		even, odd := YMM(), YMM()
		VPUNPCKLQDQ(rows[1], rows[0], even)
		VPUNPCKHQDQ(rows[1], rows[0], odd)
		VMOVDQU(even, dst.Offset(2*half*dstStep))
		VMOVDQU(odd, dst.Offset((2*half+1)*dstStep))
	}
}
