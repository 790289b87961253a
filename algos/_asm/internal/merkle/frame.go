// Package merkle generates what the Merkle-Damgård kernels share: the padding and the loop over
// blocks, which make a merkle.Compress, and the bitwise functions of their steps.
package merkle

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

// Frame is a compression function in three parts, which share the registers that hold the state.
type Frame struct {
	Name, Doc string
	BlockSize int
	BigEndian bool
	AVX       bool

	Load func(src Mem)
	// Blocks hashes at least one of the blocks from at to end, and moves at past them.
	Blocks func(at GPVirtual, end Mem)
	Store  func(dst Mem)
}

// Emit generates the function. It runs Blocks over the caller's data, then over the padded tail.
func (f Frame) Emit() {
	TEXT(f.Name, 0, "func(dst []byte, src *[64]byte, data []byte, total int64)")
	Doc(f.Name + " is a merkle.Compress " + f.Doc + ".")
	Pragma("noescape")
	end, savedTail, savedTailEnd := AllocLocal(8), AllocLocal(8), AllocLocal(8)

	at, rest, length := GP64(), GP64(), GP64()
	Load(Param("data").Base(), at)
	Load(Param("data").Len(), length)
	MOVQ(length, rest)
	ANDQ(I32(-f.BlockSize), rest)
	ADDQ(at, rest)
	MOVQ(rest, end)
	tail, tailEnd := Scratch(2*f.BlockSize), GP64()
	XORL(tailEnd.As32(), tailEnd.As32())
	total := Load(Param("total"), GP64())
	TESTQ(total, total)
	JS(LabelRef("load"))
	f.pad(tail, tailEnd, rest, length, total)

	Label("load")
	f.Load(Mem{Base: Load(Param("src"), GP64())})
	CMPQ(at, end)
	JAE(LabelRef("tail"))
	MOVQ(tail.Base, savedTail)
	MOVQ(tailEnd, savedTailEnd)
	JMP(LabelRef("block"))

	Label("next")
	MOVQ(savedTail, tail.Base)
	MOVQ(savedTailEnd, tailEnd)
	Label("tail")
	MOVQ(tail.Base, at)
	MOVQ(tailEnd, end)
	MOVQ(U32(0), savedTailEnd)

	Label("block")
	f.Blocks(at, end)
	CMPQ(at, end)
	JB(LabelRef("block"))
	CMPQ(savedTailEnd, U8(0))
	JNE(LabelRef("next"))

	f.Store(Mem{Base: Load(Param("dst").Base(), GP64())})
	if f.AVX {
		VZEROUPPER()
	}
	RET()
}

// pad builds the last block or two in tail, and sets end. It stores only whole 16-byte chunks: a
// load that spans two recent stores waits until everything before them has finished.
func (f Frame) pad(tail Mem, end, rest, length GPVirtual, total Register) {
	zero, chunk, bitCount := XMM(), XMM(), XMM()
	ANDL(U32(f.BlockSize-1), length.As32())
	PXOR(zero, zero)
	zeroBlock := func(block int) {
		for i := 16 - 16*block; i < f.BlockSize; i += 16 { // the very first chunk is always written below
			MOVO(zero, tail.Offset(block*f.BlockSize+i))
		}
		LEAQ(tail.Offset((block+1)*f.BlockSize), end)
	}
	zeroBlock(0)
	CMPL(length.As32(), U8(f.BlockSize-f.BlockSize/8))
	JB(LabelRef("zeroed"))
	zeroBlock(1)
	Label("zeroed")

	Comment("The message's whole chunks, then what is left of it")
	from, to := Mem{Base: rest}, Mem{Base: GP64()}
	MOVQ(tail.Base, to.Base)
	SUBL(U8(16), length.As32())
	JB(LabelRef("partial"))
	Label("copy")
	MOVOU(from, chunk)
	MOVO(chunk, to)
	ADDQ(U8(16), from.Base)
	ADDQ(U8(16), to.Base)
	SUBL(U8(16), length.As32())
	JAE(LabelRef("copy"))
	Label("partial")
	MOVO(partialChunk(from, length), to)

	Comment("The length in bits, whose chunk the message may reach into")
	SHLQ(U8(3), total)
	if f.BigEndian {
		BSWAPQ(total)
	}
	MOVQ(total, bitCount)
	last := Mem{Base: end, Disp: -16}
	MOVQ(last, chunk)
	PUNPCKLQDQ(bitCount, chunk)
	MOVO(chunk, last)
}

// partialChunk reads n mod 16 bytes, and not one more, and appends the padding's one bit.
func partialChunk(from Mem, n GPVirtual) VecVirtual {
	word, piece, chunk, upper := GP64(), GP64(), XMM(), XMM()
	MOVL(U32(0x80), word.As32())
	TESTB(U8(7), n.As8())
	JZ(LabelRef("no4"))
	for i, load := range []func(src, dst Op){MOVBLZX, MOVWLZX, MOVL} {
		size := 1 << i
		skip := fmt.Sprint("no", size)
		TESTB(U8(size), n.As8())
		JZ(LabelRef(skip))
		MOVL(n.As32(), piece.As32())
		ANDL(U8(16-2*size), piece.As32())
		load(from.Idx(piece, 1), piece.As32())
		SHLQ(U8(8*size), word)
		ORQ(piece, word)
		Label(skip)
	}
	MOVQ(word, chunk)
	TESTB(U8(8), n.As8())
	JZ(LabelRef("no8"))
	MOVO(chunk, upper)
	MOVQ(from, chunk)
	PUNPCKLQDQ(upper, chunk)
	Label("no8")
	return chunk
}

// Scratch reserves stack space on a 32-byte boundary, and points a register at it.
func Scratch(size int) Mem {
	const alignment = 32
	base := GP64()
	LEAQ(AllocLocal(size+alignment).Offset(alignment-1), base)
	ANDQ(I8(-alignment), base)
	return Mem{Base: base}
}

// ByteSwap defines a 32-byte PSHUFB mask that reverses each run of width bytes.
func ByteSwap(name string, width int) Mem {
	return Shuffle(name, func(i int) int { return i ^ (width - 1) })
}

// Shuffle defines a 32-byte PSHUFB mask that fills byte i of each half from byte source(i), or with
// zero if that is negative.
func Shuffle(name string, source func(i int) int) Mem {
	return vector.Table(name, vector.Size, func(i int) byte { return byte(source(i % 16)) })
}
