package main

import (
	. "github.com/mmcloughlin/avo/build"

	"sslspeed/algos/_asm/internal/line"
	"sslspeed/algos/_asm/internal/sliced"
)

func batches() {
	sliced.Kernel("cryptAVX2", "runs batches of 32 blocks.", 8, func(text []*line.Value) []*line.Value {
		one := sliced.Key()
		return sliced.Words16(text, true, func(state []*line.Value) []*line.Value {
			round := func(state []*line.Value) []*line.Value {
				addKeys, fifth, sixth := nextKeyLayer(one), nextFactor(one), nextFactor(one)
				return sliced.Strands(state, func(w []*line.Value) []*line.Value {
					a, b, c, d := addKeys(w[0], w[1], w[2], w[3])
					s := fifth(a.Xor(c))
					t := sixth(add(s, b.Xor(d)))
					s = add(s, t)
					return []*line.Value{a.Xor(t), c.Xor(t), b.Xor(s), d.Xor(s)}
				})
			}
			state = sliced.Loop{Body: round, InRegisters: len(state), KeysAfter: 6}.Run(state)
			addKeys := nextKeyLayer(one)
			return sliced.Strands(state, func(w []*line.Value) []*line.Value {
				a, b, c, d := addKeys(w[0], w[2], w[1], w[3])
				return []*line.Value{a, b, c, d}
			})
		})
	})
}

func add(a, b *line.Value) *line.Value { return line.Combine(VPADDW, a, b) }

// nextKeyLayer takes the four keys that start a round, or end the cipher.
func nextKeyLayer(one *line.Value) func(a, b, c, d *line.Value) (_, _, _, _ *line.Value) {
	first, second, third, fourth := nextFactor(one), sliced.Key(), sliced.Key(), nextFactor(one)
	return func(a, b, c, d *line.Value) (_, _, _, _ *line.Value) {
		return first(a), add(b, second), add(c, third), fourth(d)
	}
}

// nextFactor takes a key and 1 minus it, and gives the multiplication by it. Modulo 65537 a product is its low
// word less its high word, plus 1 if that borrows. The words are equal only if a factor is 0, which stands for
// -1, and then the answer is 1 minus both factors.
func nextFactor(one *line.Value) func(x *line.Value) *line.Value {
	key, oneMinusKey := sliced.Key(), sliced.Key()
	return func(x *line.Value) *line.Value {
		low, high := line.Combine(VPMULLW, x, key), line.Combine(VPMULHUW, x, key)
		ifZero := line.Apply(VPSUBW, oneMinusKey, x).And(line.Combine(VPCMPEQW, low, high))
		borrow := line.Combine(VPMINUW, line.Apply(VPSUBUSW, high, low), one)
		return add(add(line.Apply(VPSUBW, low, high), borrow), ifZero)
	}
}
