package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
	"sslspeed/algos/_asm/internal/vector"
)

// With AVX-512 a message is up to three calls: its associated data, its whole groups, and its ending.

// The layout of package gcm's state.
const (
	powersSize = 36 * blockSize // from a power to its folded form

	powersEnd        = aesni.ScheduleSize + powersSize // Hⁿ lies n blocks before this
	tagOffset        = powersEnd + powersSize
	hashOffset       = tagOffset + blockSize
	associatedOffset = hashOffset + blockSize
	textOffset       = associatedOffset + 8
	counterOffset    = textOffset + 8
)

var lowCounts Mem

// batchStates returns the registers of a full batch. That is at most 16 blocks, so that a pair has powers enough.
func batchStates(w aesni.Width) []VecPhysical {
	return aesni.States[:min(len(aesni.States), 16/w.Lanes)]
}

func inGroups(w aesni.Width) {
	lowCounts = defineLowCounts()
	absorb(w)
	for _, d := range directions {
		groups(w, d)
		end(w, d)
	}
}

func absorb(w aesni.Width) {
	TEXT("absorb"+w.Name, NOSPLIT, "func(s *byte, data []byte)")
	s := Mem{Base: Load(Param("s"), GP64())}
	from, left := Load(Param("data").Base(), GP64()), Load(Param("data").Len(), GP64())
	w.Move(reversalOrder, reversal)
	w.Single().Move(s.Offset(hashOffset), high)
	size := len(batchStates(w)) * w.Size()
	aesni.While(left, 2*size, func() {
		hashBatch(w, s, Mem{Base: from}, false).Emit()
		hashBatch(w, s, Mem{Base: from, Disp: size}, true).Emit()
		ADDQ(U32(2*size), from)
		SUBQ(U32(2*size), left)
	})
	TESTQ(left, left)
	aesni.Unless(JZ, func() { hashRun(w, s, from, left) })
	w.Single().Move(high, s.Offset(hashOffset))
	w.Return()
}

// loadCount loads the nonce into block, and makes a number of it and the state's counter in count.
func loadCount(c aesni.Cipher, block VecPhysical) {
	nonce := Mem{Base: Load(Param("nonce"), GP64())}
	c.Move(reversalOrder, reversal)
	c.Gather(4, block, nonce, nonce.Offset(4), nonce.Offset(8))
	c.Gather(4, spare, c.State.Offset(counterOffset))
	c.Single().ShuffleBytes(reversal, block, count)
	c.Single().XOR(spare, count, count)
}

// defineLowCounts defines the blocks that end in the bytes 0 to 15, and then 0 and 1 again.
func defineLowCounts() Mem {
	var words []uint64
	for i := range uint64(18) {
		words = append(words, 0, i%16<<56)
	}
	return vector.Qwords("lowCounts", words...)
}

// alignedCounts starts a full batch. A message's text starts at count 2, so a batch starts 2 past a
// multiple of its length, which count holds. Each block is then one XOR away from that multiple or the next.
func alignedCounts(c aesni.Cipher) {
	blocks := len(batchStates(c.Width)) * c.Lanes
	c.FirstKey(aesni.Key)
	multiple := func(dst VecPhysical) {
		c.ShuffleBytes(reversal, count, dst)
		c.XOR(aesni.Key, dst, dst)
	}
	multiple(data)
	for i, s := range batchStates(c.Width) {
		offset := (2 + i*c.Lanes) % blocks
		if straddles := offset+c.Lanes > blocks; straddles || offset == 0 {
			c.Op(aesni.Add32, steps.Of(blocks), count, count)
			if straddles {
				multiple(s)
				VINSERTI64X4(Imm(1), s, data.AsZ(), data.AsZ())
			} else {
				multiple(data)
			}
		}
		c.XOR(lowCounts.Offset(offset*blockSize), data, s)
	}
}

// groups hashes one batch between the rounds of another, since the two jobs use different units.
// Opening hashes the batch that it decrypts, and sealing the one that it encrypted in the turn before.
func groups(w aesni.Width, d direction) {
	TEXT(string(d)+"Groups"+w.Name, NOSPLIT, "func(s *byte, nonce *[12]byte, dst, src []byte)")
	c, t := aesni.NewCipher(w, aesni.Encrypt), aesni.NewText()
	size := len(batchStates(w)) * w.Size()
	loadCount(c, data)
	w.Spread(count)
	w.XOR(steps.Of(2), count, count) // back to the multiple that alignedCounts takes
	blocks := GP64()
	MOVQ(t.Left, blocks)
	SHRQ(Imm(4), blocks)
	ADDL(blocks.As32(), c.State.Offset(counterOffset))
	w.Single().Move(c.State.Offset(hashOffset), high)
	turn := func(jobs ...func()) {
		alignedCounts(c)
		c.Rounds(batchStates(w), jobs...)
		c.AddKeystream(t, batchStates(w), spare)
		t.Advance(size)
	}
	hash := func(from Mem, second bool) aesni.Work { return hashBatch(w, c.State, from, second) }
	if d == opening {
		aesni.While(t.Left, size, func() {
			turn(hash(t.Src, false)...)
			turn(hash(t.Src, true)...)
		})
	} else {
		previous, again := t.Dst.Offset(-size), aesni.NewLabel("loop")
		turn()
		aesni.Here(again)
		turn(hash(previous, false)...)
		TESTQ(t.Left, t.Left)
		aesni.Unless(JZ, func() {
			turn(hash(previous, true)...)
			JMP(again)
		})
		hash(previous, true).Emit()
	}
	w.Single().Move(high, c.State.Offset(hashOffset))
	w.Return()
}

// end takes a short message, or what is left of a long one, with a single reduction.
func end(w aesni.Width, d direction) {
	TEXT(string(d)+"End"+w.Name, NOSPLIT, "func(s *byte, nonce *[12]byte, dst, src, associated []byte)")
	c, t := aesni.NewCipher(w, aesni.Encrypt), aesni.NewText()
	one, mask := c.Single(), AllocLocal(blockSize)

	Comment("The tag's mask")
	block := aesni.States[0]
	counter := aesni.Counter{Next: count, Reversal: reversal, Steps: steps, Add: aesni.Add32}
	loadCount(c, block)
	counter.Start(w)
	one.XOR(lowCounts.Offset(blockSize), block, block)
	one.Block(block)
	one.Move(block, mask)

	if d == sealing {
		cryptAnyLength(c, t, counter.Rounds)
		tag := hashEnd(w, c.State, Load(Param("dst").Base(), GP64()))
		storeTag(one.Width, mask, Mem{Base: tag})
	} else {
		hashEnd(w, c.State, Load(Param("src").Base(), GP64()))
		storeTag(one.Width, mask, c.State.Offset(tagOffset))
		cryptAnyLength(c, t, counter.Rounds)
	}
	one.XOR(spare, spare, spare)
	one.Move(spare, c.State.Offset(hashOffset))
	w.Return()
}

func storeTag(w aesni.Width, mask, to Mem) {
	w.ShuffleBytes(reversal, high, high)
	w.XOR(mask, high, spare)
	w.Move(spare, to)
}

// cryptAnyLength adds a keystream to the text. rounds runs all rounds but the last on the next counts.
func cryptAnyLength(c aesni.Cipher, t aesni.Text, rounds aesni.Batch) {
	Comment("The text")
	c.Batches(t, func(c aesni.Cipher, states []VecPhysical) {
		rounds(c, states)
		c.AddKeystream(t, states, spare)
	})
	TESTQ(t.Left, t.Left)
	aesni.Unless(JZ, func() {
		one, block := c.Single(), aesni.States[0]
		rounds(one, []VecPhysical{block})
		one.LoadPartial(t.Src.Base, t.Left, data)
		one.XOR(aesni.Key, data, data)
		one.LastRound(data, block, block)
		one.StorePartial(block, t.Dst.Base, t.Left, AllocLocal(blockSize))
	})
}
