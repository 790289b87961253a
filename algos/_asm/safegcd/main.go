// Command safegcd generates the division's main loop, which the portable code explains.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

//go:generate go run . -out ../../internal/safegcd/batches_amd64.s -stubs ../../internal/safegcd/batches_amd64.go -pkg safegcd

const (
	batchSteps = 60
	runSteps   = batchSteps / 4
	entryBits  = runSteps + 2
	leftShift  = 2 * runSteps
	rightShift = leftShift + entryBits
	pairSize   = 16
)

type (
	pair   [2]Op
	matrix [2]pair // by rows
)

func main() {
	ConstraintExpr("!purego")
	TEXT("runBatchesBMI2", NOSPLIT, "func(fg [][2]uint64, place uint64, batches int)")
	Pragma("noescape")
	place := spill(Load(Param("place"), GP64()))
	batches := spill(Load(Param("batches"), GP64()))
	minusTwoDelta := copyOf(I32(-1))

	Label("batch")
	low := rounded(place)
	var columns [2]pair // of the whole batch's matrix
	for i := range batchSteps / runSteps {
		t := run(minusTwoDelta, low)
		if i < batchSteps/runSteps-1 {
			low = t.apply(low)
			SARQ(U8(runSteps), low[0])
			SARQ(U8(runSteps), low[1])
		}
		for j := range columns {
			column := pair{t[0][j], t[1][j]}
			if i > 0 {
				column = t.apply(columns[j])
			}
			columns[j] = pair{spill(column[0]), spill(column[1])}
		}
	}
	matrix{{columns[0][0], columns[1][0]}, {columns[0][1], columns[1][1]}}.multiply()
	ADDQ(U8(batchSteps), place)
	DECQ(batches)
	JNE(LabelRef("batch"))
	RET()
	Generate()
}

func copyOf(x Op) GPVirtual {
	r := GP64()
	MOVQ(x, r)
	return r
}

func spill(x Op) Mem {
	local := AllocLocal(8)
	MOVQ(x, local)
	return local
}

func sum(x, y Register) GPVirtual {
	r := GP64()
	LEAQ(Mem{Base: x, Index: y, Scale: 1}, r)
	return r
}

func plus(x Op, constant uint64) GPVirtual {
	r := copyOf(U64(constant))
	ADDQ(x, r)
	return r
}

// rounded returns the low bits of f and g, which start at that place in F and G.
func rounded(place Op) (low pair) {
	shift := copyOf(place)
	DECQ(shift)
	words, rest := copyOf(shift), copyOf(shift)
	NOTQ(rest)
	SHRQ(U8(6), words)
	SHLQ(U8(4), words)
	ADDQ(Load(Param("fg").Base(), GP64()), words)
	for side := range low {
		halves, above := GP64(), copyOf(Mem{Base: words, Disp: pairSize + 8*side})
		SHRXQ(shift, Mem{Base: words, Disp: 8 * side}, halves)
		ADDQ(above, above)
		SHLXQ(rest, above, above)
		LEAQ(Mem{Base: halves, Index: above, Scale: 1, Disp: 1}, halves)
		SARQ(U8(1), halves)
		low[side] = halves
	}
	return low
}

// run takes runSteps steps. It works out every outcome and then chooses: g's deciding
// bit is shifted to the sign, where it meets the sign of -2δ.
func run(minusTwoDelta Register, low pair) (t matrix) {
	var rows [2]Register
	for i, shift := range []int{leftShift, rightShift} {
		bits := copyOf(low[i])
		SHLQ(U8(64-runSteps), bits)
		SARQ(U8(64-runSteps), bits)
		rows[i] = plus(bits, 1<<shift)
	}
	f, g := rows[0], rows[1]
	for step := range runSteps {
		difference := copyOf(g)
		SUBQ(f, difference)
		twoDelta := copyOf(minusTwoDelta)
		NEGQ(twoDelta)
		next, odd := sum(g, f), copyOf(g)
		SHLQ(U8(63-step), odd)
		CMOVQPL(g, next)
		TESTQ(odd, minusTwoDelta)
		CMOVQMI(g, f)
		CMOVQMI(difference, next)
		CMOVQMI(twoDelta, minusTwoDelta)
		ADDQ(f, f)
		SUBQ(U8(2), minusTwoDelta)
		g = next
	}
	for i, row := range []Register{f, g} {
		left, right := plus(row, 1<<(leftShift-1)), plus(row, 1<<(leftShift-1)+1<<(rightShift-1))
		SHLQ(U8(64-rightShift), left)
		SARQ(U8(64-entryBits), left)
		SARQ(U8(rightShift), right)
		t[i] = pair{left, right}
	}
	return t
}

// apply returns t times a column of single words.
func (t matrix) apply(column pair) (product pair) {
	for i, row := range t {
		left, right := copyOf(row[0]), copyOf(row[1])
		IMULQ(column[0], left)
		IMULQ(column[1], right)
		ADDQ(right, left)
		product[i] = left
	}
	return product
}

// multiply replaces F and G with t, which is in memory, times them. MULX is unsigned, so a negative
// entry -a times x is taken as a times x's complement, plus a.
func (t matrix) multiply() {
	var signs matrix
	var carries pair
	for i, row := range t {
		carries[i] = copyOf(U32(0))
		for j, entry := range row {
			magnitude, sign := copyOf(entry), copyOf(entry)
			SARQ(U8(63), sign)
			XORQ(sign, magnitude)
			SUBQ(sign, magnitude)
			MOVQ(magnitude, entry)
			signs[i][j] = spill(sign)
			ANDQ(sign, magnitude)
			ADDQ(magnitude, carries[i])
		}
	}
	words := Mem{Base: Load(Param("fg").Base(), GP64())}
	left := Load(Param("fg").Len(), GP64())

	Label("word")
	in := pair{copyOf(words), copyOf(words.Offset(8))}
	for i, row := range t {
		var lows, highs pair
		for j, magnitude := range row {
			lows[j], highs[j] = GP64(), GP64()
			MOVQ(in[j], RDX)
			XORQ(signs[i][j], RDX)
			MULXQ(magnitude, lows[j], highs[j])
		}
		ADDQ(lows[1], lows[0])
		ADCQ(highs[1], highs[0])
		ADDQ(carries[i], lows[0])
		ADCQ(U8(0), highs[0])
		MOVQ(lows[0], words.Offset(8*i))
		MOVQ(highs[0], carries[i])
	}
	ADDQ(U8(pairSize), words.Base)
	DECQ(left)
	JNE(LabelRef("word"))
}
