// Command idea generates IDEA, in batches and in CBC encryption. There keys are fixed-point fractions, so a
// multiplication modulo 65537 is a multiply and a shift, and a round takes 15 cycles: three of those, two XORs
// and an add.
//
// A multiplicand must carry a tag, bit 48, which rounds the result up. Sixteen-bit instructions keep the tag,
// and also tell whether they made a zero, which stands for 65536 and is put right out of line.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/idea/idea_amd64.s -stubs ../../internal/idea/stubs_amd64.go -pkg idea

const rounds = 8

var (
	tag, s, t = R8, RSI, RDI
	zeroFixes []func()
)

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptAMD64", "keys *[52]uint64, chain *[4]uint16", "encrypts whole blocks.")
	keys, chain := table.Pointer("keys", R9), table.Pointer("chain", R10)
	words := []GPPhysical{RAX, RBX, RCX, RDX}
	MOVQ(U64(1<<48), tag)
	for i, word := range words {
		MOVWLZX(chain.Offset(2*i), word.As32())
	}

	table.EachBlock(8, R11, R12, func(dst, src Mem) {
		key := func(round, i int) Mem { return keys.Offset(8 * (6*round + i)) }
		a, b, c, d := words[0], words[1], words[2], words[3]
		for i, word := range words {
			MOVWLZX(src.Offset(2*i), s.As32())
			ROLW(U8(8), s.As16())
			ORQ(tag, s)
			XORW(word.As16(), s.As16())
			MOVQ(s, word)
			if word == a || word == d {
				multiply(word, key(0, i))
			}
		}
		for round := range rounds {
			ADDW(key(round, 1), b.As16())
			ADDW(key(round, 2), c.As16())
			MOVQ(c, s)
			XORW(a.As16(), s.As16())
			multiply(s, key(round, 4))
			MOVQ(b, t)
			XORQ(d, t)
			ADDW(s.As16(), t.As16())
			multiply(t, key(round, 5))
			ORQ(tag, a)
			ORQ(tag, d)
			XORW(t.As16(), a.As16())
			multiply(a, key(round+1, 0))
			ADDW(t.As16(), s.As16())
			XORQ(t, c)
			XORW(s.As16(), d.As16())
			multiply(d, key(round+1, 3))
			XORQ(s, b)
			if round < rounds-1 {
				b, c = c, b
			}
		}
		ADDW(key(rounds, 1), b.As16())
		ADDW(key(rounds, 2), c.As16())
		table.Swap(b, c, s) // an odd number of rounds exchanged their names
		for i, word := range words {
			MOVL(word.As32(), s.As32())
			ROLW(U8(8), s.As16())
			MOVW(s.As16(), dst.Offset(2*i))
		}
	})

	for i, word := range words {
		MOVW(word.As16(), chain.Offset(2*i))
	}
	RET()
	for _, fix := range zeroFixes {
		fix()
	}
	batches()
	Generate()
}

// multiply takes a tagged x and the flags of the instruction that made it, and leaves x untagged.
func multiply(x GPPhysical, key Mem) {
	zero, resume := fmt.Sprint("zero", len(zeroFixes)), fmt.Sprint("multiply", len(zeroFixes))
	JZ(LabelRef(zero))
	Label(resume)
	IMULQ(key, x)
	SHRQ(U8(48), x)
	zeroFixes = append(zeroFixes, func() {
		Label(zero)
		ORQ(U32(1<<16), x)
		JMP(LabelRef(resume))
	})
}
