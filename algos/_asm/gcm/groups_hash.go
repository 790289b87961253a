package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
)

// GHASH of n blocks is the sum of each times its own power of the key, from Hⁿ down to H, so that the
// products are independent and share one reduction. Blocks are reversed into numbers, which turns
// GHASH's field into POLYVAL's (RFC 8452, appendix A).

const swapHalves = 0x4e

// multiply takes data times a power by Karatsuba's three products. They start the sum or are added to it.
func multiply(w aesni.Width, power Mem, first bool) { products(w, power, first).Emit() }

// products is multiply in steps. On Zen a carry-less product is microcoded and holds up the decoder,
// so that it runs best with other instructions between it and the next.
func products(w aesni.Width, power Mem, first bool) aesni.Work {
	product := func(halves aesni.Halves, factor Mem, sum VecPhysical) {
		if first {
			w.Multiply(halves, factor, data, sum)
			return
		}
		w.Multiply(halves, factor, data, spare)
		w.Whole().XOR(spare, sum, sum)
	}
	return aesni.Work{
		func() { product(aesni.LowHalves, power, low) },
		func() { product(aesni.HighHalves, power, high) },
		func() {
			w.ShuffleWords(swapHalves, data, spare)
			w.XOR(spare, data, data)
			product(aesni.LowHalves, power.Offset(powersSize), middle)
		},
	}
}

// reduction returns the steps that fold the sum into the first lane of high, by Montgomery's method.
func reduction(w aesni.Width) aesni.Work {
	return append(reduceLanes(w), func() { w.AddLanes(high, spare) })
}

// reduceLanes is reduction with each lane kept to itself.
func reduceLanes(w aesni.Width) aesni.Work {
	fold := func(from, into VecPhysical) {
		w.Multiply(aesni.LowHalves, polynomial, from, spare)
		w.ShuffleWords(swapHalves, from, from)
		w.XOR3(from, spare, into)
	}
	return aesni.Work{func() {
		w.XOR3(low, high, middle)
		fold(low, middle)
	}, func() {
		fold(middle, high)
	}}
}

func loadNumber(w aesni.Width, from Mem) {
	w.Move(from, data)
	w.ShuffleBytes(reversal, data, data)
}

// hashBatch returns the steps that take the first or the second of two full batches into the hash.
// The pair shares a reduction, whose long chain would otherwise take a fifth of the time.
func hashBatch(w aesni.Width, s, from Mem, second bool) (jobs aesni.Work) {
	size := len(batchStates(w)) * w.Size()
	powers := s.Offset(powersEnd - 2*size)
	if second {
		powers = powers.Offset(size)
	}
	for at := 0; at < size; at += w.Size() {
		first := at == 0 && !second
		jobs = append(jobs, func() {
			loadNumber(w, from.Offset(at))
			if first {
				w.XOR(high, data, data)
			}
		})
		jobs = append(jobs, products(w, powers.Offset(at), first)...)
	}
	if second {
		jobs = append(jobs, reduction(w)...)
	}
	return jobs
}

// firstPower returns where the powers for n bytes begin, if the last block is to get H.
func firstPower(s Mem, n Register) Mem {
	offset := GP64()
	MOVQ(n, offset)
	NEGQ(offset)
	ANDQ(I8(-blockSize), offset)
	ADDQ(s.Base, offset)
	return Mem{Base: offset, Disp: powersEnd}
}

// addProducts adds n bytes to the sum, and moves from past them.
func addProducts(w aesni.Width, from, n Register, power Mem) {
	whole := func(w aesni.Width) {
		aesni.While(n, w.Size(), func() {
			loadNumber(w, Mem{Base: from})
			multiply(w, power, false)
			ADDQ(Imm(uint64(w.Size())), from)
			ADDQ(Imm(uint64(w.Size())), power.Base)
			SUBQ(Imm(uint64(w.Size())), n)
		})
	}
	whole(w)
	if w.Lanes > 1 {
		whole(w.Single())
	}
	TESTQ(n, n)
	aesni.Unless(JZ, func() {
		w.Single().LoadPartial(from, n, data)
		w.Single().ShuffleBytes(reversal, data, data)
		multiply(w.Single(), power, false)
		ADDQ(n, from)
	})
}

// hashRun takes n bytes, from 1 to 32 blocks, into the hash.
func hashRun(w aesni.Width, s Mem, from, n Register) {
	power := firstPower(s, n)
	w.Single().Move(high, data)
	multiply(w.Single(), power, true)
	addProducts(w, from, n, power)
	reduction(w).Emit()
}

// hashEnd takes the associated data, the ciphertext and the lengths into the state's hash, and returns
// the end of the ciphertext.
func hashEnd(w aesni.Width, s Mem, ciphertext Register) Register {
	Comment("The hash")
	one, n := w.Single(), Load(Param("src").Len(), GP64())
	power := firstPower(s, n).Offset(-blockSize) // the lengths come last
	lead := Mem{Base: GP64(), Disp: power.Disp}  // the power for what precedes the text
	MOVQ(power.Base, lead.Base)
	one.Move(s.Offset(hashOffset), data)
	size := Load(Param("associated").Len(), GP64())
	TESTQ(size, size)
	aesni.Unless(JZ, func() {
		one.LoadPartial(Load(Param("associated").Base(), GP64()), size, spare)
		one.ShuffleBytes(reversal, spare, spare)
		one.XOR(spare, data, data)
		SUBQ(Imm(blockSize), lead.Base)
	})
	multiply(one, lead, true)
	one.Gather(8, data, s.Offset(textOffset), s.Offset(associatedOffset))
	one.Op(aesni.ShiftLeft64, Imm(3), data, data)
	multiply(one, s.Offset(powersEnd-blockSize), false)
	addProducts(w, ciphertext, n, power)
	reduction(w).Emit()
	return ciphertext
}
