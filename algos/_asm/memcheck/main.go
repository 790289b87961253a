// Command memcheck generates a client request to Valgrind: instructions that do nothing on a real
// processor, and that Valgrind recognises.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/param"
)

//go:generate go run . -out ../../internal/secret/request_amd64.s -stubs ../../internal/secret/request_amd64.go -pkg secret

func main() {
	ConstraintExpr("memcheck")
	TEXT("request", NOSPLIT, "func(code, first, second, third uintptr) uintptr")
	Doc("request returns Valgrind's answer, or zero without Valgrind. The parameters are the block that it reads.")
	LEAQ(param.Address("code"), RAX)
	XORL(EDX, EDX)
	for _, bits := range []uint8{3, 13, 61, 51} {
		ROLQ(U8(bits), RDI)
	}
	XCHGQ(RBX, RBX)
	Store(RDX, ReturnIndex(0))
	RET()
	Generate()
}
