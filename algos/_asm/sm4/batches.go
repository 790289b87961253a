package main

import (
	"slices"

	"sslspeed/algos/_asm/internal/line"
	"sslspeed/algos/_asm/internal/sliced"
)

// word is a vector for each byte of a word, from the most significant down.
type word = []*line.Value

// A batch is 32 blocks, with a vector for each of their 16 bytes. The words are kept as AES's S-box wants its
// input, so that the map out of one S-box, L, and the map into the next are all one. They also carry the round
// keys, so that three of them sum to the input of an S-box.
func batches() {
	sliced.WithBoxes("runs batches of 32 blocks.", 16, func(b sliced.Boxes, text []*line.Value) []*line.Value {
		t := mixer{b, sliced.NextAffine(), sliced.NextAffine(), sliced.ShiftRows(-1)}
		fourRounds := func(state []*line.Value) []*line.Value {
			x3, x2, x1, x0 := state[:4], state[4:8], state[8:12], state[12:]
			shared := xor(x2, x3)
			x0 = t.add(x0, xor(shared, x1))
			x1 = t.add(x1, xor(shared, x0))
			shared = xor(x0, x1)
			x2 = t.add(x2, xor(shared, x3))
			x3 = t.add(x3, xor(shared, x2))
			return slices.Concat(x3, x2, x1, x0)
		}
		x := b.MapEach(sliced.Transpose(text))
		state := slices.Concat(x[12:], x[8:12], x[4:8], x[:4])
		return sliced.Transpose(b.MapEach(sliced.Loop{Body: fourRounds, InRegisters: 4, KeysAfter: 2 * 16}.Run(state)))
	})
}

func xor(a, b word) (sum word) {
	for i := range a {
		sum = append(sum, a[i].Xor(b[i]))
	}
	return sum
}

// mixer is the function T. Under L a byte adds some p to its own place, some q to the place on its right, and
// p+q to the other two. So each place gets its own q, its left neighbour's p, and the sum of those over all four.
type mixer struct {
	sliced.Boxes
	p, q    sliced.Affine
	unshift *line.Value
}

func (t mixer) add(to, input word) word {
	keys := sliced.Keys(4)
	var p, q [4]*line.Value
	line.Interleave(4, func(i int) {
		y := t.Split(t.Forward(input[i], keys[i]).Shuffle(t.unshift))
		p[i], q[i] = t.p.Of(y), t.q.Of(y)
	})
	own := xor(q[:], word{p[3], p[0], p[1], p[2]})
	all := own[0].Xor(own[1]).Xor(own[2].Xor(own[3]))
	return xor(xor(to, own), word{all, all, all, all})
}
