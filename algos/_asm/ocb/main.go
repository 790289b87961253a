// Command ocb generates AES-OCB for AES-NI and for 256-bit VAES.
package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/ocb/ocb_amd64.s

// The layout of package ocb's state.
const (
	blockSize = aesni.BlockSize
	turnSize  = 16 * blockSize

	starOffset       = 2 * aesni.ScheduleSize
	dollarOffset     = starOffset + blockSize
	numberedOffset   = dollarOffset + blockSize
	distancesOffset  = numberedOffset + (64+2)*blockSize // of the first block's
	textOffset       = distancesOffset + turnSize        // an offset, and then a sum
	associatedOffset = textOffset + 2*blockSize
	spillOffset      = associatedOffset + 2*blockSize
)

var (
	block                    = aesni.States[0]
	offset, sum  VecPhysical = Y8, Y9
	data, spare  VecPhysical = Y10, Y11
	lastDistance VecPhysical = Y12
)

func main() {
	ConstraintExpr("!purego")
	hash()
	for _, w := range aesni.WithoutAVX512 {
		crypt(w, aesni.Encrypt)
		crypt(w, aesni.Decrypt)
	}
	Generate()
}

// step returns what the block of the given number adds to the offset.
func step(s Mem, number Register) Mem {
	at := GP64()
	TZCNTQ(number, at) // a processor without it runs BSF, which agrees on all but zero
	SHLQ(Imm(4), at)
	return s.Offset(numberedOffset).Idx(at, 1)
}

// closeBlock sets the bit after the n bytes of v.
func closeBlock(w aesni.Width, n Register, v VecPhysical) {
	marker := GP64()
	LEAQ(vector.Qwords("marker", 0, 0, 0x80, 0), marker)
	SUBQ(n, marker)
	w.FromMemory(aesni.Xor, Mem{Base: marker, Disp: blockSize}, v, spare)
}

func hash() {
	TEXT("hashNI", NOSPLIT, "func(s *byte, data []byte, before int)")
	c, number := aesni.NewCipher(aesni.Narrow, aesni.Encrypt), Load(Param("before"), GP64())
	from, left := Load(Param("data").Base(), GP64()), Load(Param("data").Len(), GP64())
	saved := c.State.Offset(associatedOffset)
	c.Move(saved, offset)
	c.Move(saved.Offset(blockSize), sum)
	add := func(step Mem) {
		c.FromMemory(aesni.Xor, step, offset, spare)
		c.XOR(offset, block, block)
		c.Block(block)
		c.XOR(block, sum, sum)
	}
	aesni.While(left, blockSize, func() {
		INCQ(number)
		c.Move(Mem{Base: from}, block)
		add(step(c.State, number))
		ADDQ(Imm(blockSize), from)
		SUBQ(Imm(blockSize), left)
	})
	aesni.IfNonzero(left, func() {
		c.LoadPartial(from, left, block)
		closeBlock(c.Width, left, block)
		add(c.State.Offset(starOffset))
	})
	c.Move(offset, saved)
	c.Move(sum, saved.Offset(blockSize))
	c.Return()
}

// pass is the encryption or the decryption of a text.
type pass struct {
	encrypting bool
	text       aesni.Text
	cipher     aesni.Cipher // for whole blocks
	forward    aesni.Cipher // for the rest, on one lane
}

func crypt(w aesni.Width, d aesni.Direction) {
	TEXT(strings.ToLower(d.Name)+w.Name, NOSPLIT, "func(s *byte, nonce *[12]byte, dst, src []byte, before int, tag *[16]byte)")
	forward := aesni.NewCipher(w, aesni.Encrypt)
	p := pass{d.Name == aesni.Encrypt.Name, aesni.NewText(), forward, forward.Single()}
	s, one, t := forward.State, p.forward, p.text
	if !p.encrypting {
		keys := GP64()
		LEAQ(s.Offset(aesni.ScheduleSize), keys)
		p.cipher = aesni.CipherAt(w, d, keys)
	}
	firstOffset(one)
	one.XOR(sum, sum, sum)
	number := Load(Param("before"), GP64())
	TESTQ(number, number)
	aesni.Detour(JNZ, func() {
		one.Move(s.Offset(textOffset), offset)
		one.Move(s.Offset(textOffset+blockSize), sum)
	})
	w.Spread(offset)

	aesni.While(t.Left, turnSize, func() { p.turn(number) })
	p.fewBlocks()
	w.AddLanes(sum, spare)
	aesni.IfNonzero(t.Left, p.shortBlock)

	Comment("The tag")
	one.Move(offset, s.Offset(textOffset))
	one.Move(sum, s.Offset(textOffset+blockSize))
	one.FromMemory(aesni.Xor, s.Offset(dollarOffset), offset, spare)
	one.XOR(offset, sum, sum)
	one.Block(sum)
	one.FromMemory(aesni.Xor, s.Offset(associatedOffset+blockSize), sum, spare)
	one.Move(sum, aesni.Pointer("tag"))
	w.Return()
	aesni.EmitDetours()
}

// firstOffset makes Offset_0 (RFC 7253, section 4.2): 128 bits of Stretch, from the bit that bottom names.
func firstOffset(c aesni.Cipher) {
	Comment("The first offset")
	nonce, word, bottom := aesni.Pointer("nonce"), GP32(), GP64()
	MOVBQZX(nonce.Offset(11), bottom)
	ANDL(Imm(63), bottom.As32())
	MOVL(nonce.Offset(8), word)
	ANDL(U32(^uint32(63<<24)), word)
	c.Move(vector.Qwords("noncePrefix", 1<<24, 0), block)
	c.SetWord(1, nonce, block)
	c.SetWord(2, nonce.Offset(4), block)
	c.SetWord(3, word, block)
	c.Block(block)

	// words picks the big-endian words that start at two places in Ktop. A negative place gives zero.
	words := func(name string, places ...int) Mem {
		return vector.Table(name, blockSize, func(i int) byte { return byte(places[i/8] + 7 - i%8) })
	}
	firstTwo := words("firstTwo", 0, 8)
	c.ShuffleBytes(firstTwo, block, offset)
	c.ShuffleBytes(words("lastTwo", 8, 0), block, data)
	c.ShuffleBytes(words("byteLater", -8, 1), block, block)
	c.XOR(block, data, data)
	c.Gather(8, spare, bottom)
	c.Op(aesni.ShiftLeft64, spare, offset, offset)
	NEGQ(bottom)
	ADDQ(Imm(64), bottom)
	c.Gather(8, spare, bottom)
	c.Op(aesni.ShiftRight64, spare, data, data)
	c.XOR(data, offset, offset)
	c.ShuffleBytes(firstTwo, offset, offset)
}

// batch takes n vectors. Each block's offset is the turn's plus a distance, so none waits for another's.
func (p pass) batch(c aesni.Cipher, n int, distance func(i int) Op) {
	states := aesni.States[:n]
	c.FirstKey(aesni.Key)
	c.XOR(offset, aesni.Key, aesni.Key)
	for i, s := range states {
		c.XOR(distance(i), aesni.Key, s)
		c.Move(p.text.Src.Offset(i*c.Size()), data)
		c.XOR(data, s, s)
		if p.encrypting {
			c.Whole().XOR(data, sum, sum)
		}
	}
	c.Rounds(states)
	c.XOR(offset, aesni.Key, aesni.Key)
	for i, s := range states {
		c.XOR(distance(i), aesni.Key, spare)
		c.LastRound(spare, s, s)
		c.Move(s, p.text.Dst.Offset(i*c.Size()))
		if !p.encrypting {
			c.Whole().XOR(s, sum, sum)
		}
	}
	p.text.Advance(n * c.Size())
}

func (p pass) turn(number Register) {
	c, s := p.cipher, p.forward.State
	distances, last := s.Offset(distancesOffset), turnSize-c.Size()
	ADDQ(Imm(turnSize/blockSize), number)
	c.Single().Move(step(s, number), lastDistance)
	if c.Lanes > 1 {
		VPERM2I128(Imm(0x08), lastDistance, lastDistance, lastDistance) // to the second lane alone
	}
	c.FromMemory(aesni.Xor, distances.Offset(last), lastDistance, spare)
	for start := 0; start < turnSize; start += len(aesni.States) * c.Size() {
		p.batch(c, len(aesni.States), func(i int) Op {
			if at := start + i*c.Size(); at < last {
				return distances.Offset(at)
			}
			return lastDistance
		})
	}
	if c.Lanes > 1 {
		VPERM2I128(Imm(0x11), lastDistance, lastDistance, lastDistance) // the second lane to both
	}
	c.XOR(lastDistance, offset, offset)
}

// fewBlocks takes the whole blocks of less than a turn.
func (p pass) fewBlocks() {
	next := Mem{Base: GP64()}
	LEAQ(p.forward.State.Offset(distancesOffset), next.Base)
	loop := func(c aesni.Cipher, n int) {
		aesni.While(p.text.Left, n*c.Size(), func() {
			p.batch(c, n, func(i int) Op { return next.Offset(i * c.Size()) })
			ADDQ(U32(n*c.Size()), next.Base)
		})
	}
	loop(p.cipher, len(aesni.States)/2)
	loop(p.cipher, 1)
	if p.cipher.Lanes > 1 {
		loop(p.cipher.Single(), 1)
	}
	p.forward.FromMemory(aesni.Xor, next.Offset(-blockSize), offset, spare)
}

func (p pass) shortBlock() {
	c, t := p.forward, p.text
	c.FromMemory(aesni.Xor, c.State.Offset(starOffset), offset, spare)
	c.Move(offset, block)
	c.Block(block)
	if p.encrypting {
		c.LoadPartial(t.Src.Base, t.Left, data)
		c.XOR(data, block, block)
		c.Move(block, t.Dst)
	} else {
		c.XOR(t.Src, block, data)
		c.KeepFirst(t.Left, data, spare)
		c.StorePartial(data, t.Dst.Base, t.Left, c.State.Offset(spillOffset))
	}
	closeBlock(c.Width, t.Left, data)
	c.XOR(data, sum, sum)
}
