package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
	"sslspeed/algos/_asm/internal/primes"
)

// fieldOf emits whatever subroutines a prime's arithmetic needs.
func fieldOf(p primes.Prime) *field {
	f := newField(p.Name, p.Int)
	switch p {
	case primes.P224:
		return f.withInline(stepP224)
	case primes.P256:
		return f.withInline(stepP256)
	case primes.SM2:
		return f.withInline(stepSM2)
	case primes.Brainpool256:
		return f.withInline(stepAny)
	case primes.P384:
		return f.withSubroutines(reduceP384)
	case primes.P521:
		return f.asP521()
	default:
		return f.withSubroutines(reduceAny)
	}
}

// withInline gives a field of four limbs its products inline, since a whole point addition still fits
// the op cache. A step adds the multiple of the prime that clears the lowest limb, and drops that limb.
// It finds 32 in CX, and may use AX, BX, DX, SI and DI.
func (f *field) withInline(step func(f *field, t limbs.Number) limbs.Number) *field {
	reduce := func(t limbs.Number) limbs.Number {
		low := t[:4]
		MOVL(U32(32), ECX)
		for range 4 {
			low = step(f, low)
		}
		return f.add(low, t[4:])
	}
	f.mul = func(x, y limbs.Number) limbs.Number { return reduce(limbs.Product(x, y)) }
	f.square = func(x limbs.Number) limbs.Number { return reduce(limbs.Square(x)) }
	return f
}

// shifted returns m·2^32, in two limbs.
func shifted(m Op) (low, high Op) {
	SHLXQ(RCX, m, RAX)
	SHRXQ(RCX, m, RBX)
	return RAX, RBX
}

// rotated moves t's lowest register to the top.
func rotated(t limbs.Number) limbs.Number { return slices.Concat(t[1:], t[:1]) }

// stepP256 takes one product, since the prime's low three limbs are 2^96 - 1.
func stepP256(f *field, t limbs.Number) limbs.Number {
	MOVQ(t[0], RDX)
	low, high := shifted(t[0])
	MULXQ(f.prime[3], RDX, t[0])
	return rotated(t).Add(limbs.Number{low, high, RDX, U8(0)})
}

// stepSM2 adds the lowest limb times (p + 1)/2^64, which is 2^192 - 2^160 - 2^32 + 1.
func stepSM2(_ *field, t limbs.Number) limbs.Number {
	low, high := shifted(t[0])
	MOVQ(t[0], RDX)
	return rotated(t).Add(limbs.Number{RDX, U8(0), U8(0), U8(0)}).Sub(limbs.Number{low, high, low, high})
}

// stepP224 adds m times 2^224 - 2^96 + 1, where m is the lowest limb's negative. The two carry unless they are zero.
func stepP224(_ *field, t limbs.Number) limbs.Number {
	NEGQ(t[0])
	low, high := shifted(t[0])
	MOVQ(high, t[0])
	return rotated(t).Chain(ADCQ, ADCQ, limbs.Number{U8(0), U8(0), low, U8(0)}).Sub(limbs.Number{low, high, U8(0), U8(0)})
}

// stepAny suits any prime.
func stepAny(f *field, t limbs.Number) limbs.Number {
	MOVQ(U64(f.negInverse), RDX)
	IMULQ(t[0], RDX)
	addRow(append(slices.Clone(t), RDI), f.prime)
	MOVQ(RDI, t[0])
	return rotated(t)
}

// reduceAny clears the low half a limb at a time, by adding multiples of the prime.
func reduceAny(f *field, low, high limbs.Number) limbs.Number {
	n := len(low)
	high = limbs.Local(n).Set(high)
	t := ring(n)
	t[:n].Set(low)
	for i := range n {
		MOVQ(U64(f.negInverse), RDX)
		IMULQ(t[i], RDX)
		addRow(t[i:], f.prime)
	}
	return f.add(t[n:], high)
}

// reduceP384 needs no products, for p = 2^384 - 2^128 - 2^96 + 2^32 - 1.
//
// The multiple that clears a limb t is m = t + a, where a is t<<32, with a carry k. With b = m>>32,
// adding m·p takes a - b - k from the next limb, takes b + m from the one after, and adds m six limbs
// up. The borrows are owed to the next step, and the six m are added at the end, as one number.
func reduceP384(f *field, low, high limbs.Number) limbs.Number {
	multiples := limbs.Number{R14, R15, RCX, RDX, RDI, RBP}.Set(low)
	t, a, b, minusOwed := slices.Concat(multiples, high), RAX, RBX, RSI
	for i, m := range multiples {
		MOVQ(m, a)
		SHLQ(U8(32), a)
		RORXQ(U8(32), m, b)
		ADDL(m.(GP).As32(), EBX)
		ADDQ(a, m)
		SBBQ(b, a)
		if i == 0 {
			SBBQ(U8(0), b)
		} else {
			SBBQ(minusOwed, b)
		}
		ADDQ(m, b)
		SBBQ(minusOwed, minusOwed)
		t[i+1 : i+3].Sub(limbs.Number{a, b})
		SBBQ(U8(0), minusOwed)
	}
	MOVQ(minusOwed, a)
	NEGQ(a)
	XORQ(overflow, overflow)
	sum := append(slices.Clone(high), overflow)
	sum.Add(append(multiples, U8(0)))
	sum[2:].Sub(append(limbs.Number{a}, limbs.Zeros(4)...))
	return f.reduceOnce(high)
}

// asP521 leaves its results loose, in the 55 spare bits of its nine limbs. A product of numbers below
// 2^548 is below twice the prime, and a difference is below 2^523.
func (f *field) asP521() *field {
	const topBits = 521 - 8*64
	// The multiple that clears a limb is that limb, so a reduction adds the low half, shifted by 521 bits.
	f.withSubroutines(func(_ *field, low, high limbs.Number) limbs.Number {
		ninth := RBP
		MOVQ(low[8], ninth)
		MOVL(U32(1<<topBits), EDX)
		XORL(EAX, EAX)
		append(limbs.Number{ninth}, high...).MulAdd(append(low[:8:8], ninth))
		ADCQ(U8(0), high[8])
		return high
	})
	// The part of a difference above bit 521 folds back in at bit 0, and one more prime makes it positive.
	f.sub = func(x limbs.Number, ys ...limbs.Number) limbs.Number {
		for _, y := range ys {
			x.Sub(y)
		}
		LEAQ(Mem{Base: x[8].(Register), Disp: -1 << topBits}, RAX)
		SARQ(U8(topBits), RAX)
		CQO()
		ANDQ(U32(1<<topBits-1), x[8])
		ORQ(U32(1<<topBits), x[8])
		return x.Add(append(limbs.Number{RAX}, slices.Repeat(limbs.Number{RDX}, 8)...))
	}
	f.tighten = func(x limbs.Number) limbs.Number {
		XORQ(overflow, overflow)
		return f.reduceOnce(x)
	}
	return f
}
