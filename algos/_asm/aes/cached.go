package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/aesni"
)

// The layout of package aes's cachedCounter.
const (
	pageOffset     = aesni.CacheSize
	positionOffset = pageOffset + blockSize
)

// cachedCTR is CTR with the first round taken from a table.
func cachedCTR(w aesni.Width) {
	TEXT("ctrCached"+w.Name, NOSPLIT, "func(s *byte, dst, src []byte, kept *[16]byte)")
	s, t, base := aesni.Pointer("s"), aesni.NewText(), chain
	counts := aesni.Cache{State: s, Position: GP64(), Spares: [2]VecPhysical{spare, other}}
	counts.NextPage = func(dst VecPhysical) { nextPage(w, s.Offset(pageOffset), dst) }
	MOVQ(s.Offset(positionOffset), counts.Position)
	w.Move(counts.SavedBase(), base)
	keystream := func(w aesni.Width, n int) []VecPhysical {
		counts.Start(w, aesni.States[:n], base)
		counts.Rounds(w, aesni.States[:n])
		return aesni.States[:n]
	}
	loop := func(w aesni.Width, n int) {
		aesni.While(t.Left, n*w.Size(), func() {
			w.AddToText(t, keystream(w, n)).Emit()
			t.Advance(n * w.Size())
		})
	}
	loop(w, len(aesni.States))
	loop(w, len(aesni.States)/2)
	loop(w, 1)
	if w.Lanes > 1 {
		loop(w.Single(), 1)
	}
	kept := aesni.Pointer("kept")
	aesni.IfNonzero(kept.Base, func() { w.Single().Move(keystream(w.Single(), 1)[0], kept) })
	MOVQ(counts.Position, s.Offset(positionOffset))
	w.Return()
	aesni.EmitDetours()
}

// nextPage adds 256 to the 128-bit number at page, and makes a block of it.
func nextPage(w aesni.Width, page Mem, dst VecPhysical) {
	low, high := GP64(), GP64()
	MOVQ(page, low)
	MOVQ(page.Offset(8), high)
	ADDQ(U32(aesni.PageSize/blockSize), low)
	ADCQ(Imm(0), high)
	MOVQ(low, page)
	MOVQ(high, page.Offset(8))
	BSWAPQ(low)
	BSWAPQ(high)
	w.Gather(8, dst, high, low)
}
