package sha3

import "encoding/binary"

// fourStates holds lane i of state j at [i][j].
type fourStates = [25][4]uint64

// fourWay is vector code for four states at once.
type fourWay struct {
	permute func(states *fourStates)
	gather  func(states *fourStates, blocks *[4]Block) // sets each state to its block
	spread  func(blocks *[4]Block, states *fourStates) // and back
}

// slot is what one of the four states is doing.
type slot struct {
	stream, nth int
	busy        bool
}

// squeezeFour starts the next stream in a state as soon as its last one has ended, so that streams of
// unequal lengths keep all four busy. While a block of the message waits, it lends the single sponge
// the last state, or any that no stream wants. It returns how many bytes were absorbed so.
func (k *Keccak) squeezeFour(streams []Stream, take Take, message Message) (absorbed int) {
	var slots [4]slot
	var known []byte
	states, started := &k.room.states, 0
	for reported := -1; ; {
		ended := started
		for i := range slots {
			if slots[i].busy {
				ended = min(ended, slots[i].stream)
			}
		}
		if ended == len(streams) {
			return absorbed
		}
		if message != nil && ended > reported {
			known, reported = message(ended), ended
		}
		waits, lent := message != nil && len(known)-absorbed >= k.one.rate, -1
		for i := range slots {
			switch {
			case slots[i].busy:
			case waits && (i == len(slots)-1 || started == len(streams)):
				lent = i
			case started < len(streams):
				start(states, i, &streams[started])
				slots[i] = slot{stream: started, busy: true}
				started++
			}
		}
		if lent >= 0 {
			k.permuteWithSponge(lent, known[absorbed:][:k.one.rate])
			absorbed += k.one.rate
		} else {
			k.four.permute(states)
		}
		k.four.spread(&k.room.blocks, states)
		for i := range slots {
			if s := &slots[i]; s.busy {
				s.busy = take(s.stream, s.nth, &k.room.blocks[i])
				s.nth++
			}
		}
	}
}

// permuteWithSponge permutes the states, while an idle one absorbs a block for the single sponge.
func (k *Keccak) permuteWithSponge(idle int, block []byte) {
	states, lanes := &k.room.states, &k.one.lanes
	xorLanes(lanes[:], block)
	for i := range lanes {
		states[i][idle&3] = lanes[i]
	}
	k.four.permute(states)
	for i := range lanes {
		lanes[i] = states[i][idle&3]
	}
}

// start sets one of the states to a stream's padded input.
func start(states *fourStates, slot int, s *Stream) {
	slot &= 3 // spares the bounds checks
	for i := 0; i < 25; i += 5 {
		states[i][slot], states[i+1][slot], states[i+2][slot], states[i+3][slot], states[i+4][slot] = 0, 0, 0, 0, 0
	}
	seedLanes := len(s.Seed) / 8
	for i := range seedLanes {
		states[i][slot] = binary.LittleEndian.Uint64(s.Seed[8*i:])
	}
	states[seedLanes][slot] = s.lastLane()
	states[s.rate/8-1][slot] |= lastPadding << 56
}

// sumPaddedFour is SumPadded. It returns a last block that would be alone, since one state is permuted
// sooner than four.
func (k *Keccak) sumPaddedFour(blocks []Block, offset, size int) (left []Block) {
	states := &k.room.states
	for len(blocks) > 1 {
		n, batch := min(len(blocks), 4), &k.room.blocks
		if n == 4 {
			batch = (*[4]Block)(blocks)
		} else {
			copy(batch[:], blocks)
		}
		k.four.gather(states, batch)
		k.four.permute(states)
		for slot := range n {
			sum := blocks[slot][offset:][:size]
			for i := range size / 8 {
				binary.LittleEndian.PutUint64(sum[8*i:], states[i][slot&3])
			}
		}
		blocks = blocks[n:]
	}
	return blocks
}
