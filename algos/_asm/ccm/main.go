// Command ccm generates AES-CCM for AES-NI.
package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
)

//go:generate go run . -out ../../internal/ccm/ccm_amd64.s

// The layout of package ccm's fused.
const (
	blockSize = aesni.BlockSize

	chainOffset   = aesni.ScheduleSize
	counterOffset = chainOffset + blockSize
	spillOffset   = counterOffset + 2*blockSize // the header's tail, which is spent by then
	countOffset   = spillOffset + 2*blockSize
)

var (
	chain, keystream VecPhysical = Y0, Y1 // chain is the MAC's next input, with the first key added
	text, spare      VecPhysical = Y2, Y3
	firstKey, mask   VecPhysical = Y4, Y5
	count, reversal  VecPhysical = Y6, Y7
)

func main() {
	ConstraintExpr("!purego")
	order, steps := aesni.Reversal(), aesni.NewSteps()
	for _, d := range []aesni.Direction{aesni.Encrypt, aesni.Decrypt} {
		crypt(d.Name == aesni.Encrypt.Name, strings.ToLower(d.Name), order, steps.Of(1))
	}
	Generate()
}

func crypt(encrypting bool, name string, order, one Mem) {
	TEXT(name+"NI", NOSPLIT, "func(s *byte, dst, src, blocks []byte, tag *[16]byte)")
	c, t := aesni.NewCipher(aesni.Narrow, aesni.Encrypt), aesni.NewText()
	s := c.State
	// Go writes these as two words, so a wider load would wait for its stores to retire.
	load := func(from Mem, dst VecPhysical) { c.Gather(8, dst, from, from.Offset(8)) }
	// link adds text on the last round's key, so that only the rounds lie between one block and the next.
	link := func() {
		c.XOR(firstKey, aesni.Key, aesni.Key)
		c.XOR(text, aesni.Key, aesni.Key)
		c.LastRound(aesni.Key, chain, chain)
	}
	c.FirstKey(firstKey)
	load(s.Offset(chainOffset), chain)
	c.XOR(firstKey, chain, chain)

	Comment("The associated data")
	from, left := Mem{Base: Load(Param("blocks").Base(), GP64())}, Load(Param("blocks").Len(), GP64())
	aesni.While(left, blockSize, func() {
		load(from, text)
		c.Rounds([]VecPhysical{chain})
		link()
		ADDQ(Imm(blockSize), from.Base)
		SUBQ(Imm(blockSize), left)
	})

	Comment("The text")
	load(s.Offset(counterOffset), mask)
	c.Move(order, reversal)
	c.ShuffleBytes(reversal, mask, count)
	c.Gather(4, spare, s.Offset(countOffset))
	c.Op(aesni.Add32, spare, count, count)
	blocks := GP64()
	MOVQ(t.Left, blocks)
	SHRQ(Imm(4), blocks)
	ADDL(blocks.As32(), s.Offset(countOffset))
	// rounds leaves the other side's text in keystream, and the plaintext in text.
	rounds := func() {
		c.Op(aesni.Add32, one, count, count)
		c.ShuffleBytes(reversal, count, keystream)
		c.XOR(firstKey, keystream, keystream)
		c.Rounds([]VecPhysical{chain, keystream})
		c.XOR(text, aesni.Key, spare)
		c.LastRound(spare, keystream, keystream)
		if !encrypting {
			c.Move(keystream, text)
		}
	}
	aesni.While(t.Left, blockSize, func() {
		c.Move(t.Src, text)
		rounds()
		c.Move(keystream, t.Dst)
		link()
		t.Advance(blockSize)
	})
	aesni.IfNonzero(t.Left, func() {
		if encrypting {
			c.LoadPartial(t.Src.Base, t.Left, text)
			rounds()
			c.Move(keystream, t.Dst)
		} else {
			c.Move(t.Src, text)
			rounds()
			c.KeepFirst(t.Left, text, spare)
			c.StorePartial(text, t.Dst.Base, t.Left, s.Offset(spillOffset))
		}
		link()
	})

	Comment("The tag")
	c.XOR(firstKey, chain, spare)
	c.Move(spare, s.Offset(chainOffset))
	c.XOR(firstKey, mask, mask)
	c.Rounds([]VecPhysical{chain, mask})
	c.LastRound(aesni.Key, chain, chain)
	c.LastRound(aesni.Key, mask, mask)
	c.XOR(mask, chain, chain)
	c.Move(chain, aesni.Pointer("tag"))
	c.Return()
}
