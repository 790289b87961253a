// Command lanes generates AVX2 arithmetic on four field elements at once, one to a lane, and the curve
// formulas on top of it. That the four products in each half of an Edwards formula are independent is
// from Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited"; the same for the Montgomery
// ladder is from Hisil, Eğrice and Yassı, and from Nath and Sarkar.
//
// Limbs are signed, and a product's are at most half their radix in size, or a hair more. A factor may
// be a sum of several such: of four for the left one, of three for the right, of two for a square's.
// In memory a vector holds two limbs of each element, as the halves of its lane.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
)

//go:generate go run . -bits 255 -out ../../internal/curve25519/lanes_amd64.s -stubs ../../internal/curve25519/lanes_amd64.go -pkg curve25519
//go:generate go run . -bits 448 -out ../../internal/curve448/lanes_amd64.s -stubs ../../internal/curve448/lanes_amd64.go -pkg curve448

func main() {
	bits := flag.Int("bits", 255, "the length of the prime: 255 or 448")
	flag.Parse()
	ConstraintExpr("!purego")
	f := map[int]*field{255: field25519(), 448: field448()}[*bits]
	f.emitMul()
	f.emitSquare()
	f.emitLadder()
	f.emitDouble()
	f.emitPrepare()
	f.emitAdd()
	f.emitPick()
	if *bits == 448 { // the shorter rows gain too little
		f.emitAddAndPick()
	}
	Generate()
}
