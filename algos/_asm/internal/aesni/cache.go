package aesni

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of aes.CounterCache, which explains the method.
const (
	slotSize    = 2 * BlockSize
	lastSlot    = 14
	baseOffset  = ScheduleSize + (lastSlot+1)*slotSize
	tableOffset = baseOffset + slotSize
	// PageSize is the text that 256 counter blocks cover, which differ only in their last byte.
	PageSize = 256 * BlockSize
	// CacheSize is the size of the whole.
	CacheSize = tableOffset + PageSize + 16*BlockSize
)

// Cache emits a counter mode from the aes.CounterCache with which a state begins.
type Cache struct {
	State Mem
	// Position is the next block's place in its page, in bytes from the page's end, and so negative.
	Position Register
	// NextPage moves on a page, and makes its first counter block in the first lane of dst.
	NextPage func(dst VecPhysical)
	// Spares are overwritten when a batch reaches the end of a page.
	Spares [2]VecPhysical
}

func (c Cache) key(slot int) Mem { return c.State.Offset(ScheduleSize + slot*slotSize) }

// SavedBase is where the page's base waits while no register holds it.
func (c Cache) SavedBase() Mem { return c.State.Offset(baseOffset) }

// Entry is what to add to a page's base for the block that ends in the given byte.
func (c Cache) Entry(last int) Mem { return c.State.Offset(tableOffset + last*BlockSize) }

// NextEntry is the entry at Position.
func (c Cache) NextEntry() Mem { return c.Entry(256).Idx(c.Position, 1) }

// MakeBase turns a page's first counter block into its base, in every lane. SSE overwrites spare.
func (c Cache) MakeBase(w Width, v, spare VecPhysical) {
	w.Spread(v)
	w.FromMemory(Xor, c.key(0), v, spare)
	w.FromMemory(Encrypt.round, c.key(1), v, spare)
}

// Start sets states to the next counter blocks as they are after the first round.
func (c Cache) Start(w Width, states []VecPhysical, base VecPhysical) {
	size := len(states) * w.Size()
	for i, s := range states {
		w.XOR(c.NextEntry().Offset(i*w.Size()), base, s)
	}
	ADDQ(U32(size), c.Position)
	Detour(JCS, func() { c.turnPage(w, states, base) })
}

// turnPage moves base to the next page, and with it those of the states that lie there.
func (c Cache) turnPage(w Width, states []VecPhysical, base VecPhysical) {
	change, spare, whole := c.Spares[0], c.Spares[1], w.Whole()
	whole.Move(base, change)
	c.NextPage(base)
	c.MakeBase(whole, base, spare)
	whole.Move(base, c.SavedBase())
	w.XOR(base, change, change)
	inOldPage := onesThenZeros().Idx(c.Position, 1)
	for i, s := range states {
		w.Move(inOldPage.Offset((i-len(states))*w.Size()), spare)
		w.Op(AndNot, change, spare, spare)
		w.XOR(spare, s, s)
	}
	SUBQ(U32(PageSize), c.Position)
}

// round is the steps of the round whose key is in the given slot.
func (c Cache) round(w Width, states []VecPhysical, slot int) Work {
	operation := Encrypt.round
	if slot == lastSlot {
		operation = Encrypt.last
	}
	if len(states) == 1 {
		return Work{func() { w.FromMemory(operation, c.key(slot), states[0], Key) }}
	}
	work := Work{func() { w.Move(c.key(slot), Key) }}
	for _, s := range states {
		work = append(work, func() { w.Op(operation, Key, s, s) })
	}
	return work
}

// Rounds runs all rounds after the first, for a key of any size.
func (c Cache) Rounds(w Width, states []VecPhysical) {
	twelve, ten := NewLabel("twelve"), NewLabel("ten")
	c.Branch(ten, twelve)
	for slot := 2; slot <= lastSlot; slot++ {
		if entry, found := map[int]LabelRef{4: twelve, 6: ten}[slot]; found {
			Here(entry)
		}
		c.round(w, states, slot).Emit()
	}
}

// Branch jumps by the key's number of rounds, and goes on if that is 14.
func (c Cache) Branch(ten, twelve LabelRef) {
	CMPB(c.State.Offset(RoundsOffset), Imm(12))
	JB(ten)
	JE(twelve)
}

// FixedRounds is the steps of Rounds for a key with the given number of them.
func (c Cache) FixedRounds(w Width, states []VecPhysical, rounds int) (work Work) {
	for slot := lastSlot + 2 - rounds; slot <= lastSlot; slot++ {
		work = append(work, c.round(w, states, slot)...)
	}
	return work
}

// AddToText is the steps that add finished keystream to the text. SSE overwrites Key.
func (w Width) AddToText(t Text, keystream []VecPhysical) (work Work) {
	for i, s := range keystream {
		work = append(work,
			func() { w.FromMemory(Xor, t.Src.Offset(i*w.Size()), s, Key) },
			func() { w.Move(s, t.Dst.Offset(i*w.Size())) })
	}
	return work
}
