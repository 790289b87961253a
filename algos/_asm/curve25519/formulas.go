package main

// word is one of a function's parameters, by its place. It stays in a register.
type word int

// frame stands for the function's own locals.
const frame word = -1

// slot is a field element in memory: the index of one in an array that a parameter points to.
type slot struct {
	in    word
	index int
}

type parameter struct{ name, goType string }

// machine emits field arithmetic for one kind of processor. A result may be an operand too.
type machine interface {
	// function emits one with at most three parameters, and room for that many local elements.
	function(name string, parameters []parameter, locals int, body func())
	// repeat runs body while it counts a parameter from one less than its value down to zero.
	repeat(counter word, body func())

	add(z, x, y slot)
	sub(z, x, y slot)
	mul(z, x, y slot)
	square(z, x slot)
	mulAddSmall(z, x slot, small uint32, y slot)

	// test and testBit set the condition for the choices that follow at once.
	test(flag word)
	testBit(of slot, position word)
	// choose sets z to y if the condition holds, and to x if not.
	choose(z, x, y slot)
}

func four(in word, first int) (a, b, c, d slot) {
	return slot{in, first}, slot{in, first + 1}, slot{in, first + 2}, slot{in, first + 3}
}

const element, point = "*[4]uint64", "*[4][4]uint64"

func formulas(m machine) {
	m.function("mul", []parameter{{"z", element}, {"x", element}, {"y", element}}, 0, func() { m.mul(slot{0, 0}, slot{1, 0}, slot{2, 0}) })
	m.function("squareTwo", []parameter{{"p", point}, {"times", "int"}}, 0, func() {
		x, y, _, _ := four(0, 0)
		m.repeat(1, func() {
			m.square(x, x)
			m.square(y, y)
		})
	})
	m.function("ladder", []parameter{{"p", point}, {"inputs", "*[2][4]uint64"}, {"bits", "int"}}, 8, func() { ladder(m) })
	m.function("double", []parameter{{"p", point}, {"times", "int"}}, 8, func() { double(m) })
	m.function("add", []parameter{{"p", point}, {"q", point}, {"negate", "uint64"}}, 8, func() { add(m, false) })
	m.function("addAffine", []parameter{{"p", point}, {"q", "*[3][4]uint64"}, {"negate", "uint64"}}, 8, func() { add(m, true) })
}

// The order of the steps in ladder and add is the fastest that a timed search found on Zen 3.

func ladder(m machine) {
	x2, z2, x3, z3 := four(0, 0)
	u, swaps, _, _ := four(1, 0)
	a, b, c, d := four(frame, 0)
	da, cb, e, _ := four(frame, 4)
	m.repeat(2, func() {
		m.add(a, x2, z2)
		m.sub(d, x3, z3)
		m.add(c, x3, z3)
		m.sub(b, x2, z2)
		m.mul(da, a, d)
		m.mul(cb, c, b)
		m.testBit(swaps, 2)
		m.choose(b, b, d)
		m.choose(a, a, c)
		m.square(b, b)
		m.add(c, da, cb)
		m.square(a, a)
		m.sub(d, da, cb)
		m.square(x3, c)
		m.sub(e, a, b)
		m.square(d, d)
		m.mulAddSmall(c, e, 121666, b)
		m.mul(x2, a, b)
		m.mul(z2, e, c)
		m.mul(z3, d, u)
	})
}

func double(m machine) {
	x, y, z, t := four(0, 0)
	a, b, c, _ := four(frame, 0)
	e, f, g, h := four(frame, 4)
	m.repeat(1, func() {
		m.square(a, x)
		m.add(e, x, y)
		m.square(b, y)
		m.square(c, z)
		m.square(e, e)
		m.sub(g, a, b)
		m.add(h, a, b)
		m.mulAddSmall(f, c, 2, g)
		m.sub(e, h, e)
		m.mul(y, g, h)
		m.mul(x, e, f)
		m.mul(z, f, g)
	})
	m.mul(t, e, h)
}

func add(m machine, affine bool) {
	x, y, z, t := four(0, 0)
	difference, sum, scaledT, scaledZ := four(1, 0)
	a, b, c, d := four(frame, 0)
	e, f, g, h := four(frame, 4)
	choose := func(z, unlessNegated, ifNegated slot) {
		m.test(2)
		m.choose(z, unlessNegated, ifNegated)
	}
	m.add(b, y, x)
	choose(h, sum, difference)
	m.mul(c, t, scaledT)
	if !affine {
		m.mul(z, z, scaledZ)
	}
	m.sub(a, y, x)
	choose(e, difference, sum)
	m.mul(b, h, b)
	m.add(g, z, c)
	m.sub(f, z, c)
	m.mul(a, a, e)
	m.mul(z, f, g)
	m.add(h, b, a)
	choose(c, g, f)
	m.sub(e, b, a)
	m.mul(y, h, c)
	m.mul(t, e, h)
	choose(d, f, g)
	m.mul(x, d, e)
}
