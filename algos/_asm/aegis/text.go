package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
)

// A chunk is the text of one update.

func (c cipher) chunkSize() int { return len(c.entries) * blockSize }

func (c cipher) vectors() int { return len(c.entries) / c.Lanes }

func (c cipher) load(from Mem) {
	for i := range c.vectors() {
		c.Move(from.Offset(i*c.Size()), message[i])
	}
}

// loadShort loads less than a chunk, padded with zeros. It overwrites its arguments.
func (c cipher) loadShort(from, n Register) {
	one := c.Single()
	if len(c.entries) == 1 {
		one.LoadPartial(from, n, message[0])
		return
	}
	loaded := aesni.NewLabel("loaded")
	aesni.IfAtLeast(n, blockSize+1, func() {
		one.Move(Mem{Base: from}, message[0])
		ADDQ(Imm(blockSize), from)
		SUBQ(Imm(blockSize), n)
		one.LoadPartial(from, n, message[1])
		c.joinMessage()
		JMP(loaded)
	})
	one.LoadPartial(from, n, message[0])
	one.XOR(message[1], message[1], message[1])
	aesni.Here(loaded)
}

func (c cipher) takeMessage() {
	c.mirrorMessage()
	c.update(message...)
}

// takeLateMessage is takeMessage for a chunk that has just been decrypted. It spends an XOR to spare that
// chunk a round, since the next but one waits for it.
func (c cipher) takeLateMessage() {
	c.mirrorMessage()
	c.update(zero, zero)
	for i, entry := range c.entries {
		c.XOR(message[i], c.ring[entry], c.ring[entry])
	}
}

func (c cipher) absorb() {
	Comment("The associated data")
	from, left := Load(Param("associated").Base(), GP64()), Load(Param("associated").Len(), GP64())
	aesni.While(left, c.chunkSize(), func() {
		c.load(Mem{Base: from})
		c.takeMessage()
		ADDQ(U8(c.chunkSize()), from)
		SUBQ(U8(c.chunkSize()), left)
	})
	aesni.IfNonzero(left, func() {
		c.loadShort(from, left)
		c.takeMessage()
	})
}

// addKeystream sets to to the message plus the keystream. to may be the message.
func (c cipher) addKeystream(to []VecPhysical) {
	for i, taps := range c.taps[:c.vectors()] {
		c.Op(aesni.And, c.ring[taps[0]], c.ring[taps[1]], spare)
		last := len(taps) - 1
		sum := message[i]
		for _, tap := range taps[2:last] {
			c.XOR(c.ring[tap], sum, to[i])
			sum = to[i]
		}
		c.XOR(spare, to[i], to[i])
		c.XOR(c.ring[taps[last]], to[i], to[i])
	}
}

func (c cipher) store(chunk []VecPhysical, to Mem) {
	for i, v := range chunk[:c.vectors()] {
		c.Move(v, to.Offset(i*c.Size()))
	}
}

// wholeChunks calls crypt with each chunk loaded, and with the place for its result.
func (c cipher) wholeChunks(t aesni.Text, crypt func(to Mem)) {
	Comment("The text")
	for _, n := range []int{4, 1} {
		aesni.While(t.Left, n*c.chunkSize(), func() {
			for i := range n {
				c.load(t.Src.Offset(i * c.chunkSize()))
				crypt(t.Dst.Offset(i * c.chunkSize()))
			}
			t.Advance(n * c.chunkSize())
		})
	}
}

func (c cipher) encrypt(t aesni.Text) {
	crypt := func(to Mem) {
		c.addKeystream(output)
		c.takeMessage()
		c.store(output, to)
	}
	c.wholeChunks(t, crypt)
	aesni.IfNonzero(t.Left, func() {
		c.loadShort(t.Src.Base, t.Left)
		crypt(t.Dst)
	})
}

func (c cipher) decrypt(t aesni.Text) {
	c.XOR(zero, zero, zero)
	c.wholeChunks(t, func(to Mem) {
		c.addKeystream(message)
		c.store(message, to)
		c.takeLateMessage()
	})
	aesni.IfNonzero(t.Left, func() {
		c.load(t.Src)
		c.addKeystream(message)
		for i, v := range message[:c.vectors()] {
			kept := GP64()
			LEAQ(Mem{Base: t.Left, Disp: -i * c.Size()}, kept)
			c.KeepFirst(kept, v, spare)
		}
		c.takeMessage()
		if len(c.entries) > 1 {
			aesni.IfAtLeast(t.Left, blockSize+1, func() {
				c.Single().Move(message[0], t.Dst)
				c.Single().Move(message[1], message[0])
				t.Advance(blockSize)
			})
		}
		c.Single().StorePartial(message[0], t.Dst.Base, t.Left, c.state.Offset(ringOffset))
	})
}
