package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
	"sslspeed/algos/_asm/internal/param"
)

// A segment is the blocks that share a reduction. The hash so far leads it, and the blocks follow with
// falling powers of H. Only a message's last block has H¹: the other segments end on H⁰.

// The layout of package gcm's segmentHasher.
const (
	segmentSize = 128 * blockSize // at most
	tableSize   = 148 * blockSize // from a power to its folded form

	tableEnd          = tableSize // H⁰ is the block before this
	carriedOffset     = tableEnd + tableSize
	segmentSizeOffset = carriedOffset + blockSize
	hasherSize        = segmentSizeOffset + 16
)

var product VecPhysical = Y13

// hasher adds products to low, middle and high.
type hasher struct {
	state Mem
	// position is the next block's power, in bytes from the table's end, and so negative.
	position     Register
	littleEndian bool // POLYVAL's blocks are numbers as they lie
}

func (h hasher) power() Mem { return h.state.Offset(tableEnd).Idx(h.position, 1) }

// karatsuba is the steps that add data times a power to the sum, and overwrite data.
func karatsuba(w aesni.Width, power Mem) aesni.Work {
	add := func(v, sum VecPhysical) func() { return func() { w.Whole().XOR(v, sum, sum) } }
	return aesni.Work{
		func() { w.Move(power, spare) },
		func() { w.Multiply(aesni.LowHalves, spare, data, product) },
		add(product, low),
		func() { w.Multiply(aesni.HighHalves, data, spare, spare) },
		func() { addHalves(w, data) },
		add(spare, high),
		func() { w.FromMemory(aesni.Product(aesni.LowHalves), power.Offset(tableSize), data, product) },
		add(data, middle),
	}
}

func addHalves(w aesni.Width, v VecPhysical) {
	w.ShuffleWords(swapHalves, v, product)
	w.XOR(product, v, v)
}

func (h hasher) toNumber(w aesni.Width) {
	if !h.littleEndian {
		w.ShuffleBytes(reversal, data, data)
	}
}

// vector is the steps that hash a vector of memory, which lies the given way past the next block.
func (h hasher) vector(w aesni.Width, from Mem, ahead int) aesni.Work {
	return append(aesni.Work{
		func() { w.Move(from.Offset(ahead), data) },
		func() { h.toNumber(w) },
	}, karatsuba(w, h.power().Offset(ahead))...)
}

// batch hashes n vectors.
func (h hasher) batch(w aesni.Width, from Mem, n int) {
	for i := range n {
		h.vector(w, from, i*w.Size()).Emit()
	}
	ADDQ(U32(n*w.Size()), h.position)
}

// placeFor sets position so that the last of n bytes will have H⁰, or the power given.
func (h hasher) placeFor(n Register, lastPower int) {
	MOVQ(I32(-lastPower*blockSize), h.position)
	SUBQ(n, h.position)
	ANDQ(I8(-blockSize), h.position)
}

// lead begins a segment's sum with the block in data.
func (h hasher) lead(w aesni.Width) { beginSum(w.Single(), h.power().Offset(-blockSize)) }

// beginSum sets the sum to data times a power, and overwrites data.
func beginSum(w aesni.Width, power Mem) {
	w.Move(power, spare)
	w.Multiply(aesni.LowHalves, spare, data, low)
	w.Multiply(aesni.HighHalves, spare, data, high)
	addHalves(w, data)
	w.Multiply(aesni.LowHalves, power.Offset(tableSize), data, middle)
}

// absorbSegments takes one byte or more into the carried hash, padded to whole blocks.
func absorbSegments(name string, w aesni.Width, littleEndian bool) {
	TEXT(name+w.Name, NOSPLIT, "func(s *byte, data []byte)")
	h, one := hasher{aesni.Pointer("s"), GP64(), littleEndian}, w.Single()
	from, left := Mem{Base: Load(Param("data").Base(), GP64())}, Load(Param("data").Len(), GP64())
	w.Move(reversalOrder, reversal)
	one.Move(h.state.Offset(carriedOffset), high)

	segment, n := aesni.NewLabel("segment"), GP64()
	aesni.Here(segment)
	MOVQ(h.state.Offset(segmentSizeOffset), n)
	CMPQ(left, n)
	CMOVQCS(left, n)
	SUBQ(n, left)
	h.placeFor(n, 0)
	one.Move(high, data)
	h.lead(w)
	loop := func(w aesni.Width, vectors int) {
		aesni.While(n, vectors*w.Size(), func() {
			h.batch(w, from, vectors)
			ADDQ(U32(vectors*w.Size()), from.Base)
			SUBQ(U32(vectors*w.Size()), n)
		})
	}
	loop(w, 4)
	loop(w, 1)
	if w.Lanes > 1 {
		loop(one, 1)
	}
	aesni.IfNonzero(n, func() {
		one.LoadPartial(from.Base, n, data)
		h.toNumber(one)
		karatsuba(one, h.power()).Emit()
	})
	reduction(w).Emit()
	TESTQ(left, left)
	JNZ(segment)

	one.Move(high, h.state.Offset(carriedOffset))
	w.Return()
}

// loadWords loads the parameters low and high one by one, since one load would have to wait for both their stores.
func loadWords(w aesni.Width, dst VecPhysical) {
	w.Gather(8, dst, param.Address("low"), param.Address("high"))
}

// endHash takes the parameters low and high into the carried hash as a last block, and leaves the whole
// hash in the register high.
func endHash(w aesni.Width, state Mem) {
	one := w.Single()
	power := func(n int) Mem { return state.Offset(tableEnd - (n+1)*blockSize) }
	loadWords(w, data)
	beginSum(one, power(1))
	one.Move(state.Offset(carriedOffset), data)
	karatsuba(one, power(2)).Emit()
	reduction(one).Emit()
}

// lastBlock leaves the whole hash in carried.
func lastBlock(w aesni.Width) {
	TEXT("lastBlock"+w.Name, NOSPLIT, "func(s *byte, low, high uint64)")
	s := aesni.Pointer("s")
	endHash(w, s)
	w.Single().Move(high, s.Offset(carriedOffset))
	w.Return()
}
