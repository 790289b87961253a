// Command curve25519 generates the curve formulas on four 64-bit limbs modulo 2^255 - 19, for amd64
// with MULX and ADX, and for arm64. The formulas and the bounds on operands are those of the portable code.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
)

//go:generate go run . -out ../../internal/curve25519/limbs_amd64.s -stubs ../../internal/curve25519/limbs_amd64.go -pkg curve25519

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	formulas(mulx{})
	Generate()
}
