package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// lane is one of the two blocks. The instructions keep its state as ABEF and CDGH, from the top down.
type lane struct {
	block    Mem
	state    [2]VecVirtual
	schedule [4]VecVirtual
}

// pairs takes two blocks side by side, since SHA256RNDS2 lasts 4 cycles on Zen 3 and one can start every
// 2. The encodings are SSE's, since some Atoms have SHA-NI without AVX.
func pairs() {
	swapWords := vector.Table("swapWords", 16, func(i int) byte { return byte(i ^ 3) })
	swapPairs := vector.Table("swapPairs", 16, func(i int) byte { return byte(i ^ 7) })
	constants := sha256.constants()

	begin("compress256SHANI")
	start := vector.Scratch(1)
	digestOrder := Mem{Base: Load(Param("start"), GP64())}
	for i, half := range regroup(load(digestOrder.Offset(16)), load(digestOrder)) {
		PSHUFB(swapPairs, half)
		MOVO(half, start.Offset(16*i))
	}
	lanes := []*lane{{block: Mem{Base: Load(Param("blocks").Base(), GP64())}}, {block: Mem{Base: GP64()}}}
	left, offset, size := Load(Param("blocks").Len(), GP64()), Load(Param("offset"), GP64()), Load(Param("size"), GP64())
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("pairs")
	LEAQ(lanes[0].block.Offset(blockRoom), lanes[1].block.Base)
	CMPQ(left, U8(1))
	CMOVQEQ(lanes[0].block.Base, lanes[1].block.Base) // an odd one out is done twice
	for _, l := range lanes {
		l.state = [2]VecVirtual{load(start), load(start.Offset(16))}
		for i := range l.schedule {
			l.schedule[i] = load(l.block.Offset(16 * i))
			PSHUFB(swapWords, l.schedule[i])
		}
	}
	for group := range 16 {
		for _, l := range lanes {
			l.fourRounds(constants.Offset(16*group), group < 12)
		}
	}
	var lastHalves [2]VecVirtual
	for i, l := range lanes {
		for j, half := range l.state {
			PADDL(start.Offset(16*j), half)
			PSHUFB(swapPairs, half)
		}
		digest := regroup(l.state[0], l.state[1])
		MOVOU(digest[1], l.block.Idx(offset, 1))
		lastHalves[i] = digest[0]
	}
	for word, store := range []func(src, dst Op){MOVLPS, MOVHPS} {
		CMPQ(size, U8(16+8*word))
		JE(LabelRef("next"))
		for i, l := range lanes {
			store(lastHalves[i], l.block.Idx(offset, 1).Offset(16+8*word))
		}
	}
	Label("next")
	ADDQ(U32(2*blockRoom), lanes[0].block.Base)
	SUBQ(U8(2), left)
	JG(LabelRef("pairs"))
	Label("done")
	RET()
}

func load(from Op) VecVirtual {
	v := XMM()
	MOVOU(from, v)
	return v
}

// regroup returns the low halves of a and b, then the high ones.
func regroup(a, b VecVirtual) [2]VecVirtual {
	low := load(a)
	PUNPCKLQDQ(b, low)
	PUNPCKHQDQ(b, a)
	return [2]VecVirtual{low, a}
}

// fourRounds uses up the schedule's oldest four words, and may replace them (FIPS 180-4, section 6.2.2).
func (l *lane) fourRounds(constants Mem, extend bool) {
	oldest, older, newer, newest := l.schedule[0], l.schedule[1], l.schedule[2], l.schedule[3]
	MOVO(oldest, X0)
	PADDL(constants, X0)
	SHA256RNDS2(X0, l.state[0], l.state[1])
	PUNPCKHQDQ(X0, X0)
	SHA256RNDS2(X0, l.state[1], l.state[0])
	if extend {
		sevenBack := load(newest)
		PALIGNR(U8(4), newer, sevenBack)
		SHA256MSG1(older, oldest)
		PADDL(sevenBack, oldest)
		SHA256MSG2(newest, oldest)
	}
	l.schedule = [4]VecVirtual{older, newer, newest, oldest}
}
