// Command curve25519 generates the curve formulas on four 64-bit limbs modulo 2^255 - 19, for amd64
// with MULX and ADX, and for arm64. The formulas and the bounds on operands are those of the portable code.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"

	"sslspeed/algos/_asm/internal/arm"
)

//go:generate go run . -out ../../internal/curve25519/limbs_amd64.s -stubs ../../internal/curve25519/limbs_amd64.go -pkg curve25519
//go:generate go run . -arm64 ../../internal/curve25519/limbs_arm64.s

func main() {
	armOut := flag.String("arm64", "", "write arm64's assembly to this file, and not amd64's")
	flag.Parse()
	if *armOut != "" {
		formulas(armv8{})
		arm.Write(*armOut, "curve25519")
		return
	}
	ConstraintExpr("!purego")
	formulas(mulx{})
	addAndPick()
	Generate()
}
