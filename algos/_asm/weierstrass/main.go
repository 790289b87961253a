// Command weierstrass generates a product and a point addition for each curve's prime, in MULX and ADX.
// The formula is that of the portable code, ordered so that a product seldom waits for the one before it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
	"sslspeed/algos/_asm/internal/primes"
)

//go:generate go run . -out ../../internal/weierstrass/point_amd64.s -stubs ../../internal/weierstrass/point_amd64.go -pkg weierstrass

const (
	maxLimbs    = 9
	elementSize = 8 * maxLimbs
	element     = "[9]uint64"
)

func main() {
	ConstraintExpr("!purego")
	all := map[primes.Prime]*field{}
	for _, p := range primes.All {
		all[p] = fieldOf(p)
	}

	TEXT("mulADX", 0, "func(topLimb uint64, z, x, y *"+element+")")
	Pragma("noescape")
	primes.Switch(func(p primes.Prime) { all[p].multiply() })

	TEXT("addAffineADX", 0, "func(topLimb uint64, p *struct{ x, y, z "+element+" }, q []uint64, negate uint64, row []uint64, index uint64)")
	Pragma("noescape")
	room := AllocLocal(5*elementSize + 16)
	primes.Switch(func(p primes.Prime) { all[p].addAffine(room) })
	Generate()
}

// at returns the i-th of an array of elements.
func (f *field) at(array Mem, i int) limbs.Number {
	return limbs.At(array.Offset(i*elementSize), len(f.prime))
}

func (f *field) multiply() {
	operand := func(name string, pointer Register) limbs.Number {
		return f.at(Mem{Base: Load(Param(name), pointer)}, 0)
	}
	product := f.tighten(f.mul(operand("x", RSI), operand("y", RDI)))
	operand("z", RDI).Set(product)
}

func (f *field) addAffine(room Mem) {
	p := Mem{Base: Load(Param("p"), RBP)}
	x, y, z := f.at(p, 0), f.at(p, 1), f.at(p, 2)
	zz, r, h, hh, v := f.at(room, 0), f.at(room, 1), f.at(room, 2), f.at(room, 3), f.at(room, 4)
	coordinate := func(i int) limbs.Number {
		return limbs.At(Mem{Base: Load(Param("q").Base(), RSI), Disp: 8 * len(f.prime) * i}, len(f.prime))
	}

	scan := newScanner(f, room.Offset(5*elementSize))
	zz.Set(f.square(z))
	qy := coordinate(1)
	negated := f.fetch(f.prime).Sub(qy)
	TESTQ(Load(Param("negate"), RAX), RAX)
	r.Set(negated.Chain(CMOVQEQ, CMOVQEQ, qy))
	// keep stores a result, and scans while the next product waits for it.
	keep := func(to, result limbs.Number) {
		to.Set(result)
		scan.part(false)
	}
	keep(r, f.mul(r, z))
	keep(h, f.sub(f.mul(coordinate(0), zz), x))
	keep(r, f.sub(f.mul(r, zz), y))
	keep(hh, f.square(h))
	keep(z, f.tighten(f.mul(z, h)))
	keep(v, f.mul(x, hh))
	keep(h, f.mul(h, hh))
	x.Set(f.sub(f.square(r), v, v, h))
	v.Set(f.sub(f.fetch(v), x))
	scan.finish()
	h.Set(f.mul(y, h))
	y.Set(f.sub(f.mul(r, v), h))
}
