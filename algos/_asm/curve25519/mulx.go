package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
)

// mulx is amd64 with MULX and ADX.
type mulx struct{}

var mulxWords = []Register{RDI, RSI, RBP}

func (mulx) function(name string, parameters []parameter, locals int, body func()) {
	var list []string
	for _, p := range parameters {
		list = append(list, p.name+" "+p.goType)
	}
	TEXT(name+"ADX", NOSPLIT, "func("+strings.Join(list, ", ")+")")
	Pragma("noescape")
	limbs.Local(4 * locals)
	for i, p := range parameters {
		Load(Param(p.name), mulxWords[i])
	}
	body()
	RET()
}

func (mulx) repeat(counter word, body func()) {
	DECQ(mulxWords[counter])
	Label("again")
	body()
	DECQ(mulxWords[counter])
	JPL(LabelRef("again"))
}

func (s slot) address() Mem {
	if s.in == frame {
		return NewStackAddr(32 * s.index)
	}
	return Mem{Base: mulxWords[s.in], Disp: 32 * s.index}
}

func (s slot) limbs() limbs.Number { return limbs.At(s.address(), 4) }

// fold brings five limbs down to a tight four.
func fold(t limbs.Number) limbs.Number {
	BTRQ(U8(63), t[3])
	ADCQ(t[4], t[4])
	IMUL3Q(U8(19), t[4], t[4])
	return t[:4].Add(append(limbs.Number{t[4]}, limbs.Zeros(3)...))
}

func reduce(t limbs.Number) limbs.Number {
	MOVL(U32(38), EDX)
	XORL(ECX, ECX)
	sum := limbs.Number{t[0], t[1], t[2], t[3], RCX}
	sum.MulAdd(t[4:])
	ADCQ(U8(0), RCX)
	return fold(sum)
}

func (mulx) mul(z, x, y slot) { z.limbs().Set(reduce(limbs.Product(x.limbs(), y.limbs()))) }

func (mulx) square(z, x slot) { z.limbs().Set(reduce(limbs.Square(x.limbs()))) }

func (mulx) mulAddSmall(z, x slot, small uint32, y slot) {
	MOVL(U32(small), EDX)
	z.limbs().Set(fold(limbs.Wide()[:5].Scale(x.limbs()).Add(append(y.limbs(), U8(0)))))
}

// wrapped turns the carry flag into what 2^256 is worth.
func wrapped() Op {
	SBBQ(RAX, RAX)
	ANDL(U8(38), EAX)
	return RAX
}

func (mulx) add(z, x, y slot) {
	sum := limbs.Fetch(x.limbs()).Add(y.limbs())
	ADDQ(wrapped(), sum[0])
	z.limbs().Set(sum)
}

func (mulx) sub(z, x, y slot) {
	difference := limbs.Fetch(x.limbs()).Sub(y.limbs())
	z.limbs().Set(difference.Sub(append(limbs.Number{wrapped()}, limbs.Zeros(3)...)))
}

func (mulx) test(flag word) { TESTQ(mulxWords[flag], mulxWords[flag]) }

func (mulx) testBit(of slot, position word) {
	MOVQ(mulxWords[position], RAX)
	SHRQ(U8(6), RAX)
	SHRXQ(mulxWords[position], of.address().Idx(RAX, 8), RAX)
	TESTQ(U32(1), RAX)
}

func (mulx) choose(z, x, y slot) { z.limbs().Set(limbs.Fetch(x.limbs()).Choose(y.limbs())) }
