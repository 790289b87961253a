// Command des generates DES and Triple DES: in batches, in pairs, and in CBC encryption. There the chaining value
// stays permuted and expanded, and each pass's first round overlaps the one before, which leaves 15 rounds of
// 11 cycles a pass.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/des/des_amd64.s -stubs ../../internal/des/stubs_amd64.go -pkg des

const (
	rounds   = 16
	passSize = 8 * (rounds + 2)
)

func main() {
	ConstraintExpr("!purego")
	chain()
	pair()
	batches()
	Generate()
}

func chain() {
	table.Begin("encryptAVX2", "boxes, firstPass, lastPass *uint64, chain *[2]uint64", "runs each block through the passes.")
	left, right, keys := RAX, RBX, Mem{Base: RCX}
	round := table.NewRound(64)
	chain := table.Pointer("chain", RSI)
	MOVQ(chain, left)
	MOVQ(chain.Offset(8), right)

	table.EachBlock(8, RBP, R15, func(dst, src Mem) {
		table.LoadDES(src, RDX, RDI)
		XORQ(RDX, left)
		XORQ(RDI, right)
		table.Pointer("firstPass", keys.Base)

		Label("pass")
		XORQ(keys, right)
		XORQ(keys.Offset(8), left)
		round.MixLate(right, left, RDX)
		x, y := left, right
		for i := 2; i <= rounds; i++ {
			XORQ(keys.Offset(8*i), y)
			round.Mix(x, y)
			x, y = y, x
		}
		XORQ(keys.Offset(8*(rounds+1)), left)
		table.Swap(left, right, RDX)
		nextPass(keys)

		store(left, right, dst)
	})

	chain = table.Pointer("chain", RSI)
	MOVQ(left, chain)
	MOVQ(right, chain.Offset(8))
	VZEROUPPER()
	RET()
}

func pair() {
	TEXT("pairAVX2", NOSPLIT, "func(boxes, firstPass, lastPass *uint64, dst, src *[16]byte)")
	Doc("pairAVX2 runs two blocks through the passes.")
	Pragma("noescape")
	blocks := []table.Halves{{Left: RAX, Right: RBX}, {Left: RCX, Right: RDX}}
	for i, b := range blocks {
		table.LoadDES(table.Pointer("src", R15).Offset(8*i), b.Left, b.Right)
	}
	round, keys := table.NewRound(64), table.Pointer("firstPass", R15)
	Label("pass")
	for _, b := range blocks {
		XORQ(keys, b.Right)
	}
	for i := 1; i <= rounds; i++ {
		for _, b := range blocks {
			from, to := b.Turn(i)
			XORQ(keys.Offset(8*i), to)
			round.Mix(from, to)
		}
	}
	for _, b := range blocks {
		XORQ(keys.Offset(8*(rounds+1)), b.Left)
		table.Swap(b.Left, b.Right, RSI)
	}
	nextPass(keys)
	for i, b := range blocks {
		store(b.Left, b.Right, table.Pointer("dst", R15).Offset(8*i))
	}
	VZEROUPPER()
	RET()
}

func nextPass(keys Mem) {
	ADDQ(U32(passSize), keys.Base)
	CMPQ(keys.Base, Load(Param("lastPass"), RSI))
	JLS(LabelRef("pass"))
}

// store is the final permutation. Bit b of byte j comes from the half b%2, where it is bit 1+j%4 of the
// expanded byte b/2 + 4·(j/4). A shuffle fetches those bytes, and a shift brings the bits to the top.
func store(left, right Register, dst Mem) {
	const lowBytes, highBytes = 0x0b030a0209010800, 0x0f070e060d050c04
	shifts := vector.Qwords("bitsToTop", 6, 5, 4, 3)
	VMOVQ(left, X0)
	VPINSRQ(U8(1), right, X0, X0)
	VINSERTI128(U8(1), X0, Y0, Y0)
	for _, word := range []struct {
		bytes Mem
		into  Register
	}{
		{vector.Qwords("lowBytes", lowBytes, lowBytes, lowBytes, lowBytes), ESI},
		{vector.Qwords("highBytes", highBytes, highBytes, highBytes, highBytes), EDI},
	} {
		VPSHUFB(word.bytes, Y0, Y1)
		VPSLLVQ(shifts, Y1, Y1)
		VPMOVMSKB(Y1, word.into)
	}
	SHLQ(U8(32), RDI)
	ORQ(RDI, RSI)
	MOVQ(RSI, dst)
}
