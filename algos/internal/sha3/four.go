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

// squeezeFour starts the next stream in a state as soon as its last one has ended, so that streams of
// unequal lengths keep all four busy. When none is left, it lends a state to the single sponge for the
// message, if there is one, and returns how many bytes of that were absorbed.
func (k *Keccak) squeezeFour(streams []Stream, take Take, message Message) (absorbed int) {
	var slots [4]struct {
		stream, nth int
		busy        bool
	}
	states, started := &k.room.states, 0
	for {
		idle, oldest := -1, len(streams)
		for i := range slots {
			slot := &slots[i]
			if !slot.busy && started < len(streams) {
				start(states, i, &streams[started])
				slot.stream, slot.nth, slot.busy = started, 0, true
				started++
			}
			if slot.busy {
				oldest = min(oldest, slot.stream)
			} else {
				idle = i
			}
		}
		if oldest == len(streams) {
			return absorbed
		}
		var waiting []byte
		if idle >= 0 && message != nil {
			waiting = message(oldest)[absorbed:]
		}
		if len(waiting) > k.one.rate {
			k.permuteWithSponge(idle, waiting[:k.one.rate])
			absorbed += k.one.rate
		} else {
			k.four.permute(states)
		}
		k.four.spread(&k.room.blocks, states)
		for i := range slots {
			if slot := &slots[i]; slot.busy {
				slot.busy = take(slot.stream, slot.nth, &k.room.blocks[i])
				slot.nth++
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

// sumPaddedFour is SumPadded, and returns how many blocks it did. It leaves a last block that would
// be alone, since one state is permuted sooner than four.
func (k *Keccak) sumPaddedFour(out []byte, step, size int, blocks []Block) (done int) {
	states := &k.room.states
	for len(blocks)-done > 1 {
		n, batch := min(len(blocks)-done, 4), &k.room.blocks
		if n == 4 {
			batch = (*[4]Block)(blocks[done:])
		} else {
			copy(batch[:], blocks[done:])
		}
		k.four.gather(states, batch)
		k.four.permute(states)
		for slot := range n {
			sum := out[(done+slot)*step:][:size]
			for i := range size / 8 {
				binary.LittleEndian.PutUint64(sum[8*i:], states[i][slot&3])
			}
		}
		done += n
	}
	return done
}
