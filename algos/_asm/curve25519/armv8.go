package main

import (
	"fmt"
	"slices"

	"sslspeed/algos/_asm/internal/arm"
)

// armv8 is arm64.
type armv8 struct{}

var (
	armWords = []string{"R0", "R1", "R2"}
	left     = []string{"R3", "R4", "R5", "R6"}
	right    = []string{"R7", "R8", "R9", "R10"}
	wide     = []string{"R11", "R12", "R13", "R14", "R15", "R16", "R17", "R19"}
	terms    = []string{"R20", "R21", "R22", "R23"}
	zeros    = []string{"ZR", "ZR", "ZR"}
)

const spare, thirtyEight = "R24", "R25"

func (armv8) function(name string, parameters []parameter, locals int, body func()) {
	var names []string
	for _, p := range parameters {
		names = append(names, p.name)
	}
	argument := arm.Function(name+"ARM", 32*locals, names...)
	for i, name := range names {
		arm.Op("MOVD", argument(name), armWords[i])
	}
	arm.Op("MOVD", "$38", thirtyEight)
	body()
	arm.Op("RET")
}

func (armv8) repeat(counter word, body func()) {
	arm.Label("again")
	arm.Op("SUB", "$1", armWords[counter])
	body()
	arm.Op("CBNZ", armWords[counter], "again")
}

func (s slot) limb(i int) string {
	if s.in == frame {
		return arm.At("RSP", 1+4*s.index+i)
	}
	return arm.At(armWords[s.in], 4*s.index+i)
}

func (s slot) load(to []string) []string {
	arm.Op("LDP", s.limb(0), arm.Pair(to[0], to[1]))
	arm.Op("LDP", s.limb(2), arm.Pair(to[2], to[3]))
	return to
}

func (s slot) store(from []string) {
	arm.Op("STP", arm.Pair(from[0], from[1]), s.limb(0))
	arm.Op("STP", arm.Pair(from[2], from[3]), s.limb(2))
}

// chain applies an instruction to the lowest limbs, and another to the rest of those in from.
func chain(first, rest string, from, to []string) {
	arm.Op(first, from[0], to[0])
	for i := 1; i < len(from); i++ {
		arm.Op(rest, from[i], to[i])
	}
}

func halves(instruction, factor string, x, to []string) []string {
	for i, limb := range x {
		arm.Op(instruction, factor, limb, to[i])
	}
	return to[:len(x)]
}

// setRow sets t, which is one limb longer than x, to x times factor.
func setRow(t []string, factor string, x []string) {
	n := len(x)
	halves("MUL", factor, x, t)
	highs := halves("UMULH", factor, x, terms)
	chain("ADDS", "ADCS", highs[:n-1], t[1:])
	arm.Op("ADC", "ZR", highs[n-1], t[n])
}

// addRow adds x times factor to as many limbs of t, and sets the limb above them.
func addRow(t []string, factor string, x []string) {
	n := len(x)
	chain("ADDS", "ADCS", halves("MUL", factor, x, terms), t)
	arm.Op("ADC", "ZR", "ZR", t[n])
	chain("ADDS", "ADCS", halves("UMULH", factor, x, terms), t[1:])
}

// storeTight brings five limbs down to a tight four.
func (s slot) storeTight(t []string) {
	arm.Op("EXTR", "$63", t[3], t[4], t[4])
	arm.Op("AND", "$0x7fffffffffffffff", t[3])
	arm.Op("ADD", t[4]+"<<1", t[4], spare)
	arm.Op("ADD", t[4]+"<<4", spare, spare)
	chain("ADDS", "ADCS", append([]string{spare}, zeros...), t)
	s.store(t)
}

func (s slot) storeReduced() {
	t := slices.Concat(wide[:4], right[:1])
	addRow(t, thirtyEight, wide[4:])
	s.storeTight(t)
}

func (armv8) mul(z, x, y slot) {
	x.load(left)
	y.load(right)
	setRow(wide, right[0], left)
	for i := 1; i < 4; i++ {
		addRow(wide[i:], right[i], left)
	}
	z.storeReduced()
}

func (armv8) square(z, x slot) {
	x.load(left)
	setRow(wide[1:], left[0], left[1:])
	addRow(wide[3:], left[1], left[2:])
	addRow(wide[5:], left[2], left[3:])
	chain("ADDS", "ADCS", wide[1:7], wide[1:])
	arm.Op("ADC", "ZR", "ZR", wide[7])
	lows := squareHalves("MUL", append(wide[:1:1], right[1:]...))
	highs := squareHalves("UMULH", terms)
	chain("ADDS", "ADCS", []string{highs[0], lows[1], highs[1], lows[2], highs[2], lows[3], highs[3]}, wide[1:])
	z.storeReduced()
}

// squareHalves sets registers to one half of the square of each limb on the left.
func squareHalves(instruction string, to []string) []string {
	for i, limb := range left {
		arm.Op(instruction, limb, limb, to[i])
	}
	return to
}

func (armv8) mulAddSmall(z, x slot, small uint32, y slot) {
	x.load(left)
	y.load(wide)
	if small == 2 { // the multiplier is the bottleneck on most cores
		arm.Op("MOVD", "ZR", wide[4])
		for range small {
			chain("ADDS", "ADCS", append(left[:4:4], "ZR"), wide)
		}
	} else {
		arm.Op("MOVD", fmt.Sprint("$", small), spare)
		addRow(wide, spare, left)
	}
	z.storeTight(wide)
}

func (armv8) add(z, x, y slot) {
	chain("ADDS", "ADCS", y.load(right), x.load(left))
	arm.Op("CSEL", "CS", thirtyEight, "ZR", spare)
	arm.Op("ADD", spare, left[0])
	z.store(left)
}

func (armv8) sub(z, x, y slot) {
	chain("SUBS", "SBCS", y.load(right), x.load(left))
	arm.Op("CSEL", "CC", thirtyEight, "ZR", spare)
	chain("SUBS", "SBCS", append([]string{spare}, zeros...), left)
	z.store(left)
}

func (armv8) test(flag word) { arm.Op("CMP", "ZR", armWords[flag]) }

func (armv8) testBit(of slot, position word) {
	arm.Op("LSR", "$6", armWords[position], spare)
	arm.Op("ADD", spare+"<<3", armWords[of.in], spare)
	arm.Op("MOVD", arm.At(spare, 4*of.index), spare)
	arm.Op("LSR", armWords[position], spare)
	arm.Op("TST", "$1", spare)
}

func (armv8) choose(z, x, y slot) {
	x.load(left)
	y.load(right)
	for i := range left {
		arm.Op("CSEL", "NE", right[i], left[i], left[i])
	}
	z.store(left)
}
