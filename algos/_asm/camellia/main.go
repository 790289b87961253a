// Command camellia generates Camellia, in batches and in CBC encryption. There each block's first round overlaps
// the one before, every other round takes 11 cycles, and an FL layer 3.
//
// Every 64-bit word has its upper half in the low bits, where FL's rotation can reach it in one step.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/camellia/camellia_amd64.s -stubs ../../internal/camellia/stubs_amd64.go -pkg camellia

// A stage's words are its folded round keys and then the keys of the layer that follows.
const (
	stageRounds = 6
	exitKey     = 8 * (stageRounds + 1)
	leftKey     = exitKey + 8
	rightKey    = leftKey + 8
	stageSize   = rightKey + 8
)

var (
	left, right = RAX, RBX
	keys        = Mem{Base: RCX}
)

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptBMI2", "boxes, firstStage, lastStage *uint64, whitening, chain *[2]uint64", "runs each block through the stages.")
	round := table.NewRound(256)
	chain := table.Pointer("chain", RSI)
	MOVQ(chain, left)
	MOVQ(chain.Offset(8), right)

	table.EachBlock(16, RBP, R15, func(dst, src Mem) {
		table.Pointer("firstStage", keys.Base)
		whitening := table.Pointer("whitening", RDI)
		for i, half := range []GPPhysical{left, right} {
			MOVQ(src.Offset(8*i), RSI)
			BSWAPQ(RSI)
			ROLQ(U8(32), RSI)
			XORQ(whitening.Offset(8*i), RSI)
			XORQ(keys.Offset(8*i), RSI)
			XORQ(RSI, half)
		}
		round.MixLate(left, right, RDX)
		JMP(LabelRef("rounds"))

		Label("layer")
		layer(round)
		ADDQ(U8(stageSize), keys.Base)

		Label("rounds")
		x, y := right, left
		for i := 2; i <= stageRounds; i++ {
			XORQ(keys.Offset(8*i), y)
			round.Mix(x, y)
			x, y = y, x
		}
		XORQ(keys.Offset(exitKey), right)
		CMPQ(keys.Base, Load(Param("lastStage"), RSI))
		JNE(LabelRef("layer"))

		table.Swap(left, right, RSI)
		for i, half := range []GPPhysical{left, right} {
			XORQ(keys.Offset(leftKey+8*i), half)
			RORXQ(U8(32), half, RSI)
			BSWAPQ(RSI)
			MOVQ(RSI, dst.Offset(8*i))
		}
	})

	chain = table.Pointer("chain", RSI)
	MOVQ(left, chain)
	MOVQ(right, chain.Offset(8))
	RET()
	batches()
	Generate()
}

// layer is an FL layer and the first round of the next stage.
func layer(round table.Round) {
	Comment("The right half has been ready for a round")
	MOVQ(keys.Offset(rightKey), RSI)
	ORQ(right, RSI)
	SHRQ(U8(32), RSI)
	XORQ(RSI, right)
	MOVL(keys.Offset(rightKey), ESI)
	ANDL(right.As32(), ESI)
	ROLL(U8(1), ESI)
	SHLQ(U8(32), RSI)
	XORQ(RSI, right)
	XORQ(keys.Offset(stageSize+8), right)

	Comment("The left half stays in two words, so that lookups can start on the one that is done first")
	upper, lower, next := left, RDX, keys.Offset(stageSize)
	MOVL(keys.Offset(leftKey), EDI)
	ROLL(U8(1), EDI)
	RORXL(U8(31), upper.As32(), ESI)
	RORXQ(U8(32), left, lower)
	ANDL(EDI, ESI)
	XORL(next, upper.As32())
	MOVL(keys.Offset(leftKey+4), EDI)
	XORL(ESI, lower.As32())
	ORL(lower.As32(), EDI)
	XORL(next.Offset(4), lower.As32())
	XORL(EDI, upper.As32())
	round.MixWords(upper, lower, right)
	SHLQ(U8(32), lower)
	ORQ(lower, left)
}
