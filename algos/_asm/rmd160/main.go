// Command rmd160 generates RIPEMD-160. Its two lines are independent until the end of a block, so
// their steps alternate. A line takes 4 or 5 cycles a step, which makes a limit of 5.5 cycles a byte.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/merkle"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/rmd160/rmd160_amd64.s -stubs ../../internal/rmd160/stubs_amd64.go -pkg rmd160

const rounds = 5

// rho takes the order of the message words from one round to the next.
var rho = [16]int{7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8}

// shifts is indexed by round and message word.
var shifts = [rounds][16]int{
	{11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8},
	{12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7},
	{13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9},
	{14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6},
	{15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5},
}

type line struct {
	name          string
	first, stride int // of the message words in the first round
	mixes         [rounds]merkle.Mix
	constants     [rounds]uint32

	v    merkle.Words
	sums Mem
}

func main() {
	ConstraintExpr("!purego")
	state := merkle.NewWords(5)
	var sums Mem
	merkle.Frame{
		Name: "compressBMI1", Doc: "that interleaves the two lines", BlockSize: 64,
		Load: func(src Mem) {
			state.Load(src)
			sums = merkle.Scratch(2 * 64 * rounds)
		},
		Blocks: func(at GPVirtual, _ Mem) { block(state, Mem{Base: at}, sums) },
		Store:  state.Store,
	}.Emit()
	Generate()
}

func block(state merkle.Words, data, sums Mem) {
	left := line{
		name: "left", stride: 1, v: state, sums: sums,
		mixes:     [...]merkle.Mix{merkle.Parity, merkle.ChooseByB, merkle.XorD, merkle.ChooseByD, merkle.XorB},
		constants: [...]uint32{0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e},
	}
	right := line{
		name: "right", first: 5, stride: 9, v: state.Copy(), sums: sums.Offset(64 * rounds),
		mixes:     [...]merkle.Mix{merkle.XorB, merkle.ChooseByD, merkle.XorD, merkle.ChooseByB, merkle.Parity},
		constants: [...]uint32{0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0},
	}
	before := AllocLocal(24)
	state.Store(before)
	message := merkle.LoadMessage(data)
	right.prepare(message, 0)
	for r := range rounds {
		Commentf("Round %d", r+1)
		for i := range 16 {
			for side, l := range []*line{&left, &right} {
				l.step(data, r, i)
				if i == 4+4*side && r+1 < rounds {
					l.prepare(message, r+1)
				}
			}
		}
	}
	sum := right.v.Turn().Turn()
	for i := range sum {
		ADDL(before.Offset(4*((i+1)%5)), sum[i])
		ADDL(left.v[(i+2)%5], sum[i])
	}
	for i := range sum {
		MOVL(sum[i], state[i])
	}
	ADDQ(U8(64), data.Base)
}

// prepare adds round r's constant to the message.
func (l *line) prepare(message merkle.Message, r int) {
	if k := l.constants[r] - l.mixes[r].Excess; k != 0 {
		message.AddTo(l.sums.Offset(64*r), vector.Dwords(fmt.Sprint(l.name, r+1), k, k, k, k), 0)
	}
}

func (l *line) step(words Mem, r, i int) {
	if l.constants[r] != l.mixes[r].Excess {
		words = l.sums.Offset(64 * r)
	}
	word := (l.first + l.stride*i) % 16
	for range r {
		word = rho[word]
	}
	a, b, c, d, e := l.v[0], l.v[1], l.v[2], l.v[3], l.v[4]
	ADDL(words.Offset(4*word), a)
	l.mixes[r].Add(a, b, c, d)
	ROLL(U8(shifts[r][word]), a)
	ADDL(e, a)
	ROLL(U8(10), c)
	l.v = l.v.Turn()
}
