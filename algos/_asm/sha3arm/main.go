// Command sha3arm generates Keccak-f[1600] (FIPS 202, section 3) for arm64: on general registers, and
// on the SHA-3 extension. Both are written out in full, so that a lane may end a round in any register.
package main

import (
	"fmt"
	"os"

	"sslspeed/algos/_asm/internal/arm"
)

//go:generate go run . ../../internal/sha3/sha3_arm64.s

const rounds = 24

func main() {
	general("permuteARM", true)
	general("permuteEarlyARM", false)
	extension()
	arm.Write(os.Args[1], "sha3arm")
}

// source returns the lane that π moves to column x of row y, and how far ρ turns it to the left.
func source(x, y int) (lane, turn int) {
	x, y = (x+3*y)%5, x
	for t, atX, atY := 0, 1, 0; t < 24; t, atX, atY = t+1, atY, (2*atX+3*atY)%5 {
		if atX == x && atY == y {
			turn = (t + 1) * (t + 2) / 2 % 64
		}
	}
	return x + 5*y, turn
}

// turned is a lane that is in a value once that has been turned left by so many bits. Logical
// instructions turn one operand for free, so ρ only adds to the count. The idea is from Becker and
// Kannwischer, "Hybrid scalar/vector implementations of Keccak and SPHINCS+ on AArch64".
type turned struct {
	value
	by int
}

// general emits the permutation on general registers. Unless lazy, ρ turns each lane at once.
func general(name string, lazy bool) {
	p := &program{}
	for r := range 28 {
		if r != 18 { // which is the system's
			p.names = append(p.names, fmt.Sprint("R", r))
		}
	}
	// logic computes x op y, and keeps x's count.
	logic := func(op string, x, y turned) turned {
		shift := ""
		if right := (x.by - y.by) & 63; right != 0 {
			shift = fmt.Sprint("@>", right)
		}
		return turned{p.compute(op+" %s"+shift+", %s, %s", y.value, x.value), x.by}
	}
	settle := func(x turned) turned {
		if x.by%64 == 0 {
			return x
		}
		return turned{value: p.compute(fmt.Sprintf("ROR $%d, %%s, %%s", -x.by&63), x.value)}
	}
	var a [25]turned
	lanes := p.compute("MOVD lanes+0(FP), %s")
	for i := range a {
		a[i].value = p.compute(fmt.Sprintf("MOVD %d(%%s), %%s", 8*i), lanes)
	}
	for round := range rounds {
		var c [5]turned
		for x := range c {
			c[x] = logic("EOR", logic("EOR", logic("EOR", logic("EOR", a[x], a[x+5]), a[x+10]), a[x+15]), a[x+20])
		}
		for _, x := range []int{0, 2, 4, 1, 3} { // in this order each frees a column's parity for the next
			next := c[(x+1)%5]
			d := logic("EOR", c[(x+4)%5], turned{next.value, next.by + 1})
			for y := range 5 {
				a[x+5*y] = logic("EOR", d, a[x+5*y])
			}
		}
		before := a
		for y := range 5 {
			var b [5]turned
			for x := range b {
				lane, turn := source(x, y)
				b[x] = turned{before[lane].value, before[lane].by + turn}
				if !lazy {
					b[x] = settle(b[x])
				}
			}
			for x := range b {
				a[x+5*y] = logic("EOR", b[x], logic("BIC", b[(x+2)%5], b[(x+1)%5]))
			}
		}
		constant := p.compute(fmt.Sprintf("MOVD %d(%%s), %%s", 8*round), p.compute("MOVD constants+8(FP), %s"))
		a[0] = logic("EOR", a[0], turned{value: constant})
	}
	lanes = p.compute("MOVD lanes+0(FP), %s")
	for i, lane := range a {
		p.effect(fmt.Sprintf("MOVD %%s, %d(%%s)", 8*i), settle(lane).value, lanes)
	}
	p.emit(name)
}

func extension() {
	p := &program{}
	for v := range 32 {
		p.names = append(p.names, fmt.Sprint(v))
	}
	const three = " V%s.B16, V%s.B16, V%s.B16, V%s.B16"
	var a [25]value
	p.effect("MOVD lanes+0(FP), R0")
	p.effect("MOVD constants+8(FP), R1")
	for i := range a {
		a[i] = p.compute(fmt.Sprintf("FMOVD %d(R0), F%%s", 8*i))
	}
	for round := range rounds {
		var c, d [5]value
		for x := range c {
			c[x] = p.compute("VEOR3"+three, a[x+20], a[x+15], p.compute("VEOR3"+three, a[x+10], a[x+5], a[x]))
		}
		for _, x := range []int{0, 2, 4, 1, 3} {
			d[x] = p.compute("VRAX1 V%s.D2, V%s.D2, V%s.D2", c[(x+1)%5], c[(x+4)%5])
		}
		before := a
		for y := range 5 {
			var b [5]value
			for x := range b {
				lane, turn := source(x, y)
				b[x] = p.compute(fmt.Sprintf("VXAR $%d, V%%s.D2, V%%s.D2, V%%s.D2", -turn&63), d[lane%5], before[lane])
			}
			for x := range b {
				a[x+5*y] = p.compute("VBCAX"+three, b[(x+1)%5], b[(x+2)%5], b[x])
			}
		}
		a[0] = p.compute("VEOR V%s.B16, V%s.B16, V%s.B16", p.compute(fmt.Sprintf("FMOVD %d(R1), F%%s", 8*round)), a[0])
	}
	for i, lane := range a {
		p.effect(fmt.Sprintf("FMOVD F%%s, %d(R0)", 8*i), lane)
	}
	p.emit("permuteSHA3")
}
