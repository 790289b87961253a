// Command blake2 generates the compression functions of BLAKE2b and BLAKE2s in AVX2.
//
// A vector holds a row, a word in each 64-bit lane. BLAKE2s's words are doubled in their lanes, so that
// one shift rotates them. Both are bound by latency: G takes 13 cycles in BLAKE2b and 12 in BLAKE2s,
// and on Zen 3 turning the rows between columns and diagonals brings both to nearly 15.
package main

import (
	"flag"
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -word 8 -out ../../internal/blake2b/blake2b_amd64.s -stubs ../../internal/blake2b/stubs_amd64.go -pkg blake2b
//go:generate go run . -word 4 -out ../../internal/blake2s/blake2s_amd64.s -stubs ../../internal/blake2s/stubs_amd64.go -pkg blake2s

// variant is what tells the two apart.
type variant struct {
	word, rounds int // a word's length in bytes
	rotations    [4]int
	add          func(...Op)
	broadcast    func(...Op)
}

var variants = map[int]variant{
	8: {8, 12, [4]int{32, 24, 16, 63}, VPADDQ, VPBROADCASTQ},
	4: {4, 10, [4]int{16, 12, 8, 7}, VPADDD, VPBROADCASTD},
}

// columns is the column in each lane. In this order a row turns by two within the vector's halves,
// which takes 1 cycle on Zen 3. Crossing between them takes 6.
var columns = [4]int{0, 2, 1, 3}

// sigma is RFC 7693's message schedule, in hexadecimal digits.
var sigma = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

var (
	a, b, c, d         = Y0, Y1, Y2, Y3
	message, temp      = Y4, Y5
	upper, lower       = Y6, Y7 // the chaining value
	initialC, initialD = Y8, Y9
	count              = Y10
	doubledB, ahead    = Y11, Y12
)

func main() {
	word := flag.Int("word", 8, "the length of a word: 8 for BLAKE2b, 4 for BLAKE2s")
	flag.Parse()
	ConstraintExpr("!purego")
	variants[*word].compress()
	Generate()
}

func (v variant) compress() {
	TEXT("compressAVX2", NOSPLIT, fmt.Sprintf("func(h *[8]uint%d, blocks []byte, count, final uint64)", 8*v.word))
	Doc("compressAVX2 is a blake2.Compress.")
	Pragma("noescape")
	h, block := Mem{Base: Load(Param("h"), GP64())}, Mem{Base: Load(Param("blocks").Base(), GP64())}
	left, blockSize := Load(Param("blocks").Len(), GP64()), 16*v.word
	v.gather(upper, h, func(column int) int { return column })
	v.gather(lower, h, func(column int) int { return 4 + column })
	VMOVDQU(v.iv(0), initialC)
	VPBROADCASTQ(param.Address("final"), temp)
	VPAND(v.lanes("third", func(column, _ int) byte { return []byte{0, 0, 0xff, 0}[column] }), temp, temp)
	VPXOR(v.iv(1), temp, initialD)
	VPBROADCASTQ(param.Address("count"), count)

	Label("block")
	VMOVDQA(upper, a)
	VMOVDQA(lower, b)
	VMOVDQA(initialC, c)
	VPSHUFB(v.lanes("countWords", func(column, i int) byte {
		if at := column*v.word + i; at < 8 {
			return byte(at)
		}
		return 0x80
	}), count, d)
	VPXOR(initialD, d, d)
	v.gather(message, block, schedule(0, 0, 0))
	v.add(message, a, a)
	whole := b
	for step := range 2 * v.rounds {
		whole = v.g(block, step, whole)
	}
	VPXOR(a, upper, upper)
	VPXOR(c, upper, upper)
	VPXOR(d, lower, lower)
	VPXOR(whole, lower, lower)
	VPADDQ(vector.Dwords("blockSize", uint32(blockSize), 0, 0, 0, uint32(blockSize), 0, 0, 0), count, count)
	ADDQ(U32(blockSize), block.Base)
	SUBQ(U32(blockSize), left)
	JA(LabelRef("block"))

	v.store(h, upper)
	v.store(h.Offset(4*v.word), lower)
	VZEROUPPER()
	RET()
}

// schedule says which message word each column takes in one half of G. Even steps mix the columns and
// odd steps the diagonals. The lanes are lined up as they are for step seenFrom.
func schedule(step, half, seenFrom int) func(column int) int {
	return func(column int) int {
		position := 8*(step%2) + (column-seenFrom%2)&3*2 + half
		return int(sigma[step/2%len(sigma)] >> (60 - 4*position) & 15)
	}
}

// g does one step, with its first message words already added to a, and lines up the next. Row b is
// finished last and needed first, so it stays, and the other rows turn around it, as in blake2-avx2.
//
// A shift leaves only the lower copy of a doubled word right, which is enough for a. The next shift
// needs both, so g takes and returns the register in which b is whole.
func (v variant) g(block Mem, step int, whole VecPhysical) VecPhysical {
	v.add(b, a, a)
	VPXOR(a, d, d)
	whole = v.rotateAndMix(v.rotations[0], v.rotations[1], whole)

	v.gather(message, block, schedule(step, 1, step))
	v.add(message, a, ahead)
	if step+1 < 2*v.rounds {
		// Turning a is the longest path, so the next step's words go in before it rather than after.
		v.gather(message, block, schedule(step+1, 0, step))
		v.add(message, ahead, a)
	} else {
		VMOVDQA(ahead, a)
	}
	v.add(b, a, a)
	v.add(b, ahead, ahead)
	VPXOR(ahead, d, d)
	whole = v.rotateAndMix(v.rotations[2], v.rotations[3], whole)

	direction := 1 - 2*(step%2)
	turn(a, -direction)
	turn(c, direction)
	VPSHUFD(U8(0x4e), d, d)
	return whole
}

// rotateAndMix is the part of half of G that follows d ^= a.
func (v variant) rotateAndMix(dBy, bBy int, whole VecPhysical) VecPhysical {
	VPSHUFB(v.byteRotation(dBy), d, d)
	v.add(d, c, c)
	VPXOR(c, whole, b)
	switch {
	case bBy%8 == 0:
		VPSHUFB(v.byteRotation(bBy), b, b)
	case bBy == 63:
		VPSRLQ(U8(bBy), b, temp)
		VPADDQ(b, b, b)
		VPOR(temp, b, b)
	default:
		VPSRLQ(U8(bBy), b, b)
		VPSHUFD(U8(0xa0), b, doubledB)
		return doubledB
	}
	return b
}

// turn gives each lane the word of the next column (by 1) or of the one before (by -1).
func turn(row VecPhysical, by int) {
	var sources byte
	for lane, column := range columns {
		sources |= byte(slices.Index(columns[:], (column+by)&3)) << (2 * lane)
	}
	VPERMQ(U8(sources), row, row)
}

// gather loads a row whose words may lie anywhere.
func (v variant) gather(row VecPhysical, words Mem, index func(column int) int) {
	v.broadcast(words.Offset(v.word*index(columns[0])), row)
	for lane := 1; lane < len(columns); lane++ {
		v.broadcast(words.Offset(v.word*index(columns[lane])), temp)
		VPBLENDD(U8(3<<(2*lane)), temp, row, row)
	}
}

func (v variant) store(to Mem, row VecPhysical) {
	if v.word == 8 {
		VPERMQ(U8(0xd8), row, row)
		VMOVDQU(row, to)
		return
	}
	VEXTRACTI128(U8(1), row, temp.AsX())
	VPSLLQ(U8(32), temp.AsX(), temp.AsX())
	VPBLENDD(U8(0x0a), temp.AsX(), row.AsX(), row.AsX())
	VMOVDQU(row.AsX(), to)
}

// lanes is a constant vector, given byte i of each column's word.
func (v variant) lanes(name string, at func(column, i int) byte) Mem {
	return vector.Table(name, vector.Size, func(i int) byte { return at(columns[i/8], i%v.word) })
}

func (v variant) byteRotation(by int) Mem {
	return v.lanes(fmt.Sprint("rotate", by), func(column, i int) byte { return byte(column/2*8 + (i+by/8)%v.word) })
}

// iv is a row of SHA-512's initial value, whose upper halves are BLAKE2s's.
func (v variant) iv(row int) Mem {
	words := [2][4]uint64{
		{0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1},
		{0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179},
	}[row]
	return v.lanes(fmt.Sprint("iv", row), func(column, i int) byte { return byte(words[column] >> (8 * (8 - v.word + i))) })
}
