// Command weierstrass generates MULX and ADX point arithmetic for each curve's prime. The formulas
// are those of the portable code, ordered so that a product seldom waits for the one before it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/limbs"
)

//go:generate go run . -out ../../internal/weierstrass/point_amd64.s -stubs ../../internal/weierstrass/point_amd64.go -pkg weierstrass

const (
	maxLimbs    = 9
	elementSize = 8 * maxLimbs
	element     = "[9]uint64"
	jacobian    = "struct{ x, y, z " + element + " }"
)

func main() {
	ConstraintExpr("!purego")
	all := fields()
	function(all, "mulADX", "z, x, y *"+element, 0, multiply)
	function(all, "doubleADX", "p *"+jacobian+", times int", 5, double)
	function(all, "addAffineADX", "p *"+jacobian+", q []uint64, negate uint64", 5, addAffine)
	function(all, "addCoZADX", "p *[2]"+jacobian, 3, addCoZ)
	Generate()
}

// function emits a body for each field, and picks one by the prime's top limb. Go cannot call through
// a pointer without moving the operands to the heap.
func function(all []*field, name, parameters string, temporaries int, body func(f *field, t []limbs.Number)) {
	TEXT(name, 0, "func(topLimb uint64, "+parameters+")")
	Pragma("noescape")
	room := make([]limbs.Number, temporaries)
	for i := range room {
		room[i] = limbs.Local(maxLimbs)
	}
	Load(Param("topLimb"), RAX)
	for _, f := range all {
		CMPQ(RAX, f.prime[len(f.prime)-1])
		JEQ(LabelRef(f.name))
	}
	UD2()
	for _, f := range all {
		Label(f.name)
		t := make([]limbs.Number, temporaries)
		for i := range t {
			t[i] = room[i][:len(f.prime)]
		}
		body(f, t)
		RET()
	}
}

func (f *field) at(pointer Register, offset int) limbs.Number {
	return limbs.At(Mem{Base: pointer, Disp: offset}, len(f.prime))
}

// point returns the coordinates of the i-th point at BP.
func (f *field) point(i int) (x, y, z limbs.Number) {
	start := 3 * elementSize * i
	return f.at(RBP, start), f.at(RBP, start+elementSize), f.at(RBP, start+2*elementSize)
}

func multiply(f *field, _ []limbs.Number) {
	product := f.tighten(f.mul(f.at(Load(Param("x"), RSI), 0), f.at(Load(Param("y"), RDI), 0)))
	f.at(Load(Param("z"), RDI), 0).Set(product)
}

func double(f *field, t []limbs.Number) {
	Load(Param("p"), RBP)
	x, y, z := f.point(0)
	yy, zz, sum, m, s := t[0], t[1], t[2], t[3], t[4]
	times := AllocLocal(8)
	MOVQ(Load(Param("times"), RAX), times)
	Label(f.name + "Again")
	zz.Set(f.square(z))
	yy.Set(f.square(y))
	sum.Set(f.add(f.fetch(x), zz))
	m.Set(f.sub(f.fetch(x), zz))
	m.Set(f.mul(m, sum))
	s.Set(f.mul(x, yy))
	m.Set(f.add(f.halve(f.fetch(m)), m))
	yy.Set(f.square(yy))
	x.Set(f.sub(f.square(m), s, s))
	s.Set(f.sub(f.fetch(s), x))
	z.Set(f.mul(y, z))
	y.Set(f.sub(f.mul(m, s), yy))
	DECQ(times)
	JNE(LabelRef(f.name + "Again"))
}

func addAffine(f *field, t []limbs.Number) {
	Load(Param("p"), RBP)
	x, y, z := f.point(0)
	zz, r, h, hh, v := t[0], t[1], t[2], t[3], t[4]
	coordinate := func(i int) limbs.Number { return f.at(Load(Param("q").Base(), RSI), 8*len(f.prime)*i) }

	zz.Set(f.square(z))
	qy := coordinate(1)
	negated := f.fetch(f.prime).Sub(qy)
	TESTQ(Load(Param("negate"), RAX), RAX)
	r.Set(negated.Chain(CMOVQEQ, CMOVQEQ, qy))
	r.Set(f.mul(r, z))
	h.Set(f.sub(f.mul(coordinate(0), zz), x))
	r.Set(f.sub(f.mul(r, zz), y))
	hh.Set(f.square(h))
	z.Set(f.tighten(f.mul(z, h)))
	v.Set(f.mul(x, hh))
	h.Set(f.mul(h, hh))
	x.Set(f.sub(f.square(r), v, v, h))
	v.Set(f.sub(f.fetch(v), x))
	h.Set(f.mul(y, h))
	y.Set(f.sub(f.mul(r, v), h))
}

func addCoZ(f *field, t []limbs.Number) {
	Load(Param("p"), RBP)
	x, y, h := f.point(0)
	stepX, stepY, z := f.point(1)
	hh, r, v := t[0], t[1], t[2]
	h.Set(f.sub(f.fetch(x), stepX))
	r.Set(f.sub(f.fetch(y), stepY))
	hh.Set(f.square(h))
	z.Set(f.mul(z, h))
	v.Set(f.mul(x, hh))
	stepX.Set(f.mul(stepX, hh))
	x.Set(f.sub(f.square(r), v, stepX))
	v.Set(f.sub(f.fetch(v), stepX))
	stepY.Set(f.mul(stepY, v))
	v.Set(f.sub(f.fetch(stepX), x))
	y.Set(f.sub(f.mul(r, v), stepY))
}
