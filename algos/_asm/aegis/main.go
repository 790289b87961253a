// Command aegis generates AEGIS-128L and AEGIS-256.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
	"sslspeed/algos/_asm/internal/param"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/aegis/aegis_amd64.s

// The layout of package aegis's fused, which begins with the key.
const (
	blockSize = aesni.BlockSize

	lengthsOffset = 2 * blockSize
	ringOffset    = lengthsOffset + blockSize
)

var (
	message                  = []VecPhysical{Y8, Y9}
	output                   = []VecPhysical{Y10, Y11}
	first, spare VecPhysical = Y12, Y13
	key                      = []VecPhysical{Y14, Y15}
	zero                     = key[0] // once the message has begun
)

// variant is what differs between the two. The state is a ring of blocks.
type variant struct {
	name    string
	ring    []VecPhysical
	entries []int // where the blocks of a chunk enter the ring
	// taps has, for each block of keystream, two blocks to AND and then those to XOR, the freshest last.
	taps        [][]int
	withLengths int
	start       func(c cipher)
}

var (
	aegis128L = variant{"128L", aesni.States, []int{0, 4}, [][]int{{2, 3, 6, 1}, {6, 7, 2, 5}}, 2, start128L}
	aegis256  = variant{"256", aesni.States[:6], []int{0}, [][]int{{2, 3, 5, 4, 1}}, 3, start256}
)

// cipher is a variant at a width. AEGIS-128L looks the same from either side of its ring. So with two
// lanes, the second holds the ring turned half way, and one vector of keystream has both blocks.
type cipher struct {
	variant
	aesni.Width
	state Mem
}

func main() {
	ConstraintExpr("!purego")
	avx := aesni.Wide.Single()
	avx.Name = "AVX"
	for _, c := range []cipher{
		{variant: aegis128L, Width: aesni.Narrow}, {variant: aegis128L, Width: avx}, {variant: aegis128L, Width: aesni.Wide},
		{variant: aegis256, Width: aesni.Narrow}, {variant: aegis256, Width: avx},
	} {
		c.routine("encrypt", cipher.encrypt)
		c.routine("decrypt", cipher.decrypt)
	}
	Generate()
}

func (c cipher) routine(name string, crypt func(cipher, aesni.Text)) {
	TEXT(name+c.name+c.Name, NOSPLIT, "func(s, nonce *byte, dst, src, associated []byte, tag *[32]byte)")
	c.state = aesni.Pointer("s")
	saved := func(i int) Mem { return c.state.Offset(ringOffset + i*blockSize) }
	resume, begun := aesni.NewLabel("resume"), aesni.NewLabel("begun")
	CMPQ(param.Address("nonce"), Imm(0))
	JE(resume)
	c.start(c)
	aesni.Here(begun)
	c.absorb()
	crypt(c, aesni.NewText())
	tag := aesni.Pointer("tag")
	aesni.IfNonzero(tag.Base, func() {
		c.finish(tag)
		c.Return()
	})
	for i, v := range c.ring {
		c.Single().Move(v, saved(i))
	}
	c.Return()

	aesni.Here(resume)
	for i, v := range c.ring {
		c.Single().Move(saved(i), v)
	}
	c.mirrorRing()
	JMP(begun)
}

// constant returns a half of the Fibonacci numbers modulo 256.
func constant(half int) Mem {
	return vector.Table("fibonacci", 2*blockSize, func(i int) byte {
		var a, b byte = 0, 1
		for range i {
			a, b = b, a+b
		}
		return a
	}).Offset(half * blockSize)
}

// loadWords reads a block as two words, since a wider load would wait for narrow stores to retire.
func (c cipher) loadWords(from Mem, dst VecPhysical) { c.Gather(8, dst, from, from.Offset(8)) }

func start128L(c cipher) {
	one, s, nonce, key := c.Single(), c.ring, message[0], message[1]
	c.loadWords(aesni.Pointer("nonce"), nonce)
	one.Move(c.state, key)
	one.XOR(nonce, key, s[0])
	one.Move(s[0], s[4])
	for i, half := range []int{1, 0, 1} {
		one.Move(constant(half), s[1+i])
		one.XOR(constant(1-half), key, s[5+i])
	}
	c.mirrorRing()
	c.joinMessage()
	c.mirrorMessage()
	for range 10 {
		c.update(message...)
	}
}

func start256(c cipher) {
	s, nonce := c.ring, aesni.Pointer("nonce")
	for i := range 2 {
		c.Move(c.state.Offset(i*blockSize), key[i])
		c.loadWords(nonce.Offset(i*blockSize), message[i])
		c.XOR(key[i], message[i], message[i])
		c.Move(message[i], s[i])
		c.Move(constant(1-i), s[2+i])
		c.XOR(constant(i), key[i], s[4+i])
	}
	for range 4 {
		for _, m := range []VecPhysical{key[0], key[1], message[0], message[1]} {
			c.update(m)
		}
	}
}

func (c cipher) mirrorRing() {
	if c.Lanes > 1 {
		for i, v := range c.ring {
			aesni.Join(c.ring[(i+len(c.ring)/2)%len(c.ring)], v)
		}
	}
}

// joinMessage makes a chunk's vectors of its blocks.
func (c cipher) joinMessage() {
	if c.Lanes > 1 {
		aesni.Join(message[1], message[0])
	}
}

// mirrorMessage makes what enters at the ring's second entry, where a chunk is one vector.
func (c cipher) mirrorMessage() {
	if c.Lanes > 1 {
		VPERM2I128(Imm(1), message[0], message[0], message[1])
	}
}

// update turns the ring. Where a block of text enters, it is the round's key, and the old block is added
// afterwards: the other way round, every update would wait for an XOR as well as for a round.
func (c cipher) update(blocks ...VecPhysical) {
	ring := c.ring
	c.Op(aesni.EncryptRound, blocks[0], ring[len(ring)-1], first)
	for i := len(ring) - 1; i > 0; i-- {
		switch {
		case i == c.entries[len(c.entries)-1]:
			c.Op(aesni.EncryptRound, blocks[1], ring[i-1], spare)
			c.XOR(spare, ring[i], ring[i])
		case c.Width == aesni.Narrow:
			c.Op(aesni.EncryptRound, ring[i], ring[i-1], spare)
			c.Move(spare, ring[i])
		default:
			c.Op(aesni.EncryptRound, ring[i], ring[i-1], ring[i])
		}
	}
	c.XOR(first, ring[0], ring[0])
}

func (c cipher) finish(tag Mem) {
	Comment("The tag")
	c.loadWords(c.state.Offset(lengthsOffset), message[0])
	c.Single().XOR(c.ring[c.withLengths], message[0], message[0])
	c.Spread(message[0])
	for range 7 {
		c.update(message[0], message[0])
	}
	half := len(c.ring) / 2
	for i := range 2 / c.Lanes {
		blocks := c.ring[i*half:][:half]
		for _, v := range blocks[1:] {
			c.XOR(v, blocks[0], blocks[0])
		}
		c.Move(blocks[0], tag.Offset(i*blockSize))
	}
}
