// Command md4 generates MD4. It is bound by latency: a step takes 4 cycles in the first round and 3
// in the others, which makes 2.5 cycles a byte.
package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/md4/md4_amd64.s -stubs ../../internal/md4/stubs_amd64.go -pkg md4

var rounds = []struct {
	mix      merkle.Mix
	constant uint32
	shifts   [4]int
	word     func(step int) int
}{
	{merkle.ChooseByB, 0, [4]int{3, 7, 11, 19}, func(i int) int { return i }},
	{merkle.Majority, 0x5a827999, [4]int{3, 5, 9, 13}, func(i int) int { return i/4 + i%4*4 }},
	{merkle.Parity, 0x6ed9eba1, [4]int{3, 9, 11, 15}, func(i int) int { return int(bits.Reverse8(uint8(i)) >> 4) }},
}

func main() {
	ConstraintExpr("!purego")
	state := merkle.NewWords(4)
	var sums Mem
	merkle.Frame{
		Name: "compressAMD64", Doc: "on general registers", BlockSize: 64,
		Load: func(src Mem) {
			state.Load(src)
			sums = merkle.Scratch(64 * len(rounds))
		},
		Blocks: func(at GPVirtual, _ Mem) { block(state, Mem{Base: at}, sums) },
		Store:  state.Store,
	}.Emit()
	Generate()
}

func block(v merkle.Words, data, sums Mem) {
	message, before := merkle.LoadMessage(data), v.Copy()
	for r, round := range rounds {
		Commentf("Round %d", r+1)
		words := data
		if k := round.constant; k != 0 {
			words = sums.Offset(64 * r)
		}
		for i := range 16 {
			if i == 4 && r+1 < len(rounds) {
				k := rounds[r+1].constant
				message.AddTo(sums.Offset(64*(r+1)), vector.Dwords(fmt.Sprint("round", r+2), k, k, k, k), 0)
			}
			ADDL(words.Offset(4*round.word(i)), v[0])
			round.mix.Add(v[0], v[1], v[2], v[3])
			ROLL(U8(round.shifts[i%4]), v[0])
			v = v.Turn()
		}
	}
	for i := range v {
		ADDL(before[i], v[i])
	}
	ADDQ(U8(64), data.Base)
}
