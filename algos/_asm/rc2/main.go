// Command rc2 generates RC2, in batches and in CBC encryption. There each of the 64 mixing steps takes 4 cycles.
//
// In a mashing round, only six bits of each word choose the next one's key. They are chased through a table
// of their own, with the addition left to the address: 4 cycles a step, where the plain way takes 7.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/table"
)

//go:generate go run . -out ../../internal/rc2/rc2_amd64.s -stubs ../../internal/rc2/stubs_amd64.go -pkg rc2

var r = []GPPhysical{RAX, RBX, RCX, RDX}

func main() {
	ConstraintExpr("!purego")
	table.Begin("encryptAMD64", "keys *[64]uint16, mash *uint8, chain *[4]uint16", "encrypts whole blocks.")
	keys, mashTables, chain := table.Pointer("keys", R8), table.Pointer("mash", R9), table.Pointer("chain", R10)
	for i, word := range r {
		MOVWLZX(chain.Offset(2*i), word.As32())
	}

	table.EachBlock(8, R11, R12, func(dst, src Mem) {
		for i, word := range r {
			XORW(src.Offset(2*i), word.As16())
		}
		for round := range 16 {
			mix(keys.Offset(8 * round))
			if round == 4 || round == 10 {
				mash(keys, mashTables)
			}
		}
		for i, word := range r {
			MOVW(word.As16(), dst.Offset(2*i))
		}
	})

	for i, word := range r {
		MOVW(word.As16(), chain.Offset(2*i))
	}
	RET()
	batches()
	Generate()
}

// mix lets the registers' upper bits fill with rubbish, which nothing brings down.
func mix(keys Mem) {
	for i, rotation := range rotations {
		word, unset, set, mask := r[i], r[(i+1)%4].As32(), r[(i+2)%4].As32(), r[(i+3)%4].As32()
		ADDW(keys.Offset(2*i), word.As16())
		MOVL(set, ESI)
		XORL(unset, ESI)
		ANDL(mask, ESI)
		XORL(unset, ESI)
		ADDL(ESI, word.As32())
		ROLW(U8(rotation), word.As16())
	}
}

// mash reads two tables that hold the keys twice over, so that an index need not be reduced: first their
// low six bits as bytes, and then the whole words.
func mash(keys, tables Mem) {
	index, offset := RSI, RDI
	MOVL(r[3].As32(), index.As32())
	ANDL(U8(63), index.As32())
	bits, words := tables, keys
	for i, word := range r {
		last := i == len(r)-1
		if !last {
			MOVL(word.As32(), offset.As32())
			ANDL(U8(63), offset.As32())
		}
		ADDW(words.Idx(index, 2), word.As16())
		if !last {
			MOVBLZX(bits.Idx(index, 1), index.As32())
			bits, words = Mem{Base: R13}, Mem{Base: R14, Disp: 128}
			LEAQ(tables.Idx(offset, 1), bits.Base)
			LEAQ(tables.Idx(offset, 2), words.Base)
		}
	}
}
