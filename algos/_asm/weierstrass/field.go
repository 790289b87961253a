package main

import (
	"math"
	"math/big"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
)

// overflow holds what a sum carries out, or a mask made from a borrow.
var overflow = RSI

// field emits Montgomery arithmetic modulo a prime. A result stays in registers, so that additions can
// follow a product without a trip through memory. It is fully reduced unless the field says otherwise.
type field struct {
	name       string
	values     []uint64
	negInverse uint64 // of the prime, modulo 2^64
	prime      limbs.Number

	// These take their operands in memory.
	mul    func(x, y limbs.Number) limbs.Number
	square func(x limbs.Number) limbs.Number
	// sub changes x, which is in registers.
	sub func(x limbs.Number, ys ...limbs.Number) limbs.Number
	// tighten reduces a product fully.
	tighten func(x limbs.Number) limbs.Number
}

func newField(name string, prime *big.Int) *field {
	radix := new(big.Int).Lsh(big.NewInt(1), 64)
	f := &field{name: name, negInverse: -new(big.Int).ModInverse(prime, radix).Uint64()}
	for rest := new(big.Int).Set(prime); rest.Sign() > 0; rest.Rsh(rest, 64) {
		f.values = append(f.values, new(big.Int).Mod(rest, radix).Uint64())
	}
	f.prime = limbs.ReadOnly(name+"Prime", f.values...)
	f.sub = func(x limbs.Number, ys ...limbs.Number) limbs.Number {
		for _, y := range ys {
			x.Sub(y)
			SBBQ(overflow, overflow)
			f.addMasked(x)
		}
		return x
	}
	f.tighten = func(x limbs.Number) limbs.Number { return x }
	return f
}

func (f *field) fetch(x limbs.Number) limbs.Number { return result(len(x)).Set(x) }

// spare returns room for a number: the registers that a result leaves free, and then memory.
func (f *field) spare() limbs.Number {
	n := len(f.prime)
	free := slices.Concat(limbs.Number{RAX, RBX, RDX, RDI}, result(maxLimbs)[n:])
	if len(free) < n {
		free = append(free, limbs.Local(n-len(free))...)
	}
	return free[:n]
}

// add changes x, which is in registers.
func (f *field) add(x, y limbs.Number) limbs.Number {
	x.Add(y)
	SBBQ(overflow, overflow)
	return f.reduceOnce(x)
}

// reduceOnce reduces x, which with its overflow is below twice the prime.
func (f *field) reduceOnce(x limbs.Number) limbs.Number {
	before := f.spare().Set(x)
	x.Sub(f.prime)
	SBBQ(U8(0), overflow)
	return x.Chain(CMOVQCS, CMOVQCS, before)
}

// addMasked adds the prime to x if overflow is all ones.
func (f *field) addMasked(x limbs.Number) limbs.Number {
	masked := f.spare()
	// The first spare register is filled last, since the limbs that go to memory pass through it.
	for i, limb := range slices.Backward(f.values) {
		_, inMemory := masked[i].(Mem)
		switch {
		case limb == 0:
			masked[i] = U8(0)
		case limb == math.MaxUint64:
			masked[i] = overflow
		case inMemory:
			MOVQ(f.prime[i], RAX)
			ANDQ(overflow, RAX)
			MOVQ(RAX, masked[i])
		case limb == math.MaxUint32:
			MOVL(overflow.As32(), masked[i].(GP).As32())
		default:
			MOVQ(f.prime[i], masked[i])
			ANDQ(overflow, masked[i])
		}
	}
	return x.Add(masked)
}
