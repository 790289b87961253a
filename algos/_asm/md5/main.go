// Command md5 generates MD5. It is bound by latency: a step takes 5 cycles in the first and last
// rounds and 4 in the others, which makes 4.5 cycles a byte. Adding the second round's two
// terms one by one is an idea of the md5-optimisation project.
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
)

//go:generate go run . -out ../../internal/md5/md5_amd64.s -stubs ../../internal/md5/stubs_amd64.go -pkg md5

var rounds = []struct {
	mix           merkle.Mix
	shifts        [4]int
	first, stride int // of the message words
}{
	{merkle.ChooseByB, [4]int{7, 12, 17, 22}, 0, 1},
	{merkle.ChooseByD, [4]int{5, 9, 14, 20}, 1, 5},
	{merkle.Parity, [4]int{4, 11, 16, 23}, 5, 3},
	{merkle.XorC, [4]int{6, 10, 15, 21}, 0, 7},
}

func main() {
	ConstraintExpr("!purego")
	state := merkle.NewWords(4)
	merkle.Frame{
		Name: "compressBMI1", Doc: "on general registers", BlockSize: 64,
		Load:   state.Load,
		Blocks: func(at GPVirtual, _ Mem) { block(state, Mem{Base: at}) },
		Store:  state.Store,
	}.Emit()
	Generate()
}

func block(v merkle.Words, data Mem) {
	before := v.Copy()
	for r, round := range rounds {
		Commentf("Round %d", r+1)
		for i := range 16 {
			a, b := v[0], v[1]
			sine := uint32(math.Abs(math.Sin(float64(16*r+i+1))) * (1 << 32))
			ADDL(U32(sine-round.mix.Excess), a)
			ADDL(data.Offset((round.first+round.stride*i)%16*4), a)
			round.mix.Add(a, b, v[2], v[3])
			ROLL(U8(round.shifts[i%4]), a)
			if r == 3 && i == 15 { // the newest word's feed-forward, off the critical path
				ADDL(b, before[1])
				b = before[1]
			}
			ADDL(b, a)
			v = v.Turn()
		}
	}
	for _, i := range []int{0, 3, 2} {
		ADDL(before[i], v[i])
	}
	ADDQ(U8(64), data.Base)
}
