package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
	"sslspeed/algos/_asm/internal/vector"
)

// In these modes each block waits for the one before. The XORs between two blocks are all made in
// advance on the last round's key, so that nothing but the rounds is left on that path.

var (
	block    VecPhysical = Y0
	output   VecPhysical = Y1
	firstKey VecPhysical = Y2
)

// serial loops over the blocks. link follows the rounds of each block that has a next, and end those of the last.
func serial(c aesni.Cipher, t aesni.Text, start, link, end func()) {
	TESTQ(t.Left, t.Left)
	aesni.Unless(JZ, func() {
		start()
		c.FirstKey(firstKey)
		again := aesni.NewLabel("loop")
		aesni.Here(again)
		c.Rounds([]VecPhysical{block})
		CMPQ(t.Left, Imm(blockSize))
		aesni.Unless(JBE, func() {
			link()
			c.Move(output, t.Dst)
			t.Advance(blockSize)
			JMP(again)
		})
		end()
	})
	c.Return()
}

func cbcEncrypt() {
	c, t, saved := routine("cbc", aesni.Narrow, aesni.Encrypt)
	serial(c, t, func() {
		c.Move(saved, chain) // already holds the first key
		c.XOR(t.Src, chain, block)
	}, func() {
		c.XOR(t.Src.Offset(blockSize), firstKey, output)
		c.XOR(output, key, key)
		c.LastRound(key, block, block)
		c.XOR(block, output, output)
	}, func() {
		c.XOR(key, firstKey, firstKey)
		c.LastRound(key, block, output)
		c.LastRound(firstKey, block, block)
		c.Move(output, t.Dst)
		c.Move(block, saved)
	})
}

// ige computes out[i] = cipher(in[i] ^ out[i-1]) ^ in[i-1].
func ige(d aesni.Direction) {
	c, t, saved := routine("ige", aesni.Narrow, d)
	input, previous := other, chain
	serial(c, t, func() {
		c.FirstKey(key)
		c.XOR(saved, key, block)
		c.Move(saved.Offset(blockSize), previous)
		c.Move(t.Src, input)
		c.XOR(input, block, block)
	}, func() {
		c.XOR(previous, key, key)
		c.Move(input, previous)
		c.Move(t.Src.Offset(blockSize), input)
		c.XOR(input, firstKey, output)
		c.XOR(output, key, key)
		c.LastRound(key, block, block)
		c.XOR(block, output, output)
	}, func() {
		c.XOR(previous, key, key)
		c.LastRound(key, block, block)
		c.Move(block, t.Dst)
		c.Move(block, saved)
		c.Move(input, saved.Offset(blockSize))
	})
}

// expand generates the key expansion of AES-128 or AES-256, which CTR_DRBG runs for every request and
// GCM-SIV for every message. When all four columns are equal ShiftRows does nothing, so the last round
// is SubWord and the addition of a constant.
func expand(bits int) {
	const rotated, plain = 0x0c0f0e0d0c0f0e0d, 0x0f0e0d0c0f0e0d0c // the last word, in every column
	orders := vector.Qwords("lastWord", rotated, rotated, plain, plain)
	ones, wrapped := vector.Qwords("ones", 1<<32|1, 1<<32|1), vector.Qwords("wrapped", 0x1b<<32|0x1b, 0x1b<<32|0x1b)
	TEXT(fmt.Sprint("expand", bits), NOSPLIT, fmt.Sprintf("func(s *byte, key *[%d]byte)", bits/8))
	s, from := aesni.Pointer("s"), aesni.Pointer("key")
	w, parts, constants := aesni.Narrow, []VecPhysical{Y0, Y1}[:bits/128], []VecPhysical{Y2, Y3}
	w.Move(ones, constants[0])
	w.XOR(constants[1], constants[1], constants[1])
	rounds := 6 + bits/32
	for round := range rounds + 1 {
		i := round % len(parts)
		if round < len(parts) {
			w.Move(from.Offset(i*blockSize), parts[i])
		} else {
			if round == 9*len(parts) { // the ninth constant is the first that the field reduces
				w.Move(wrapped, constants[0])
			}
			w.ShuffleBytes(orders.Offset(i*blockSize), parts[len(parts)-1-i], other)
			AESENCLAST(constants[i].AsX(), other.AsX())
			PADDL(constants[i].AsX(), constants[i].AsX())
			for _, bytes := range []uint64{4, 8} { // each column becomes the sum of those up to it
				w.Op(aesni.ShiftLeftBytes, Imm(bytes), parts[i], spare)
				w.XOR(spare, parts[i], parts[i])
			}
			w.XOR(other, parts[i], parts[i])
		}
		w.Move(parts[i], s.Offset(round*blockSize))
	}
	MOVL(U32(rounds), s.Offset(aesni.RoundsOffset))
	RET()
}
