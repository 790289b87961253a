package sha3

import (
	"encoding/binary"
	"math/bits"
)

// fourStates holds lane i of state j at [i][j].
type fourStates = [25][4]uint64

// fourWay is vector code for four states at once.
type fourWay struct {
	permute func(states *fourStates)
	gather  func(states *fourStates, blocks *[4]Block)               // sets each state to its block
	spread  func(outputs *byte, offsets *[4]int, states *fourStates) // copies out a block of each

	// These work on a set of the states, a bit for each.
	clear func(states *fourStates, set uint8)
	xor   func(states *fourStates, set uint8, data []byte)
	start func(states *fourStates, set uint8, data []byte, next uint64, rate int) // XORs in a padded block
}

// slot is what one of the four states is doing.
type slot struct {
	stream, rate int // the rate is 0 if the state is free
	left         int // permutations until the next Take
	first        bool
}

// nowhere is the slot of the single sponge while it is in none.
const nowhere = -1

// squeezeFour starts the next stream in a state as soon as its last one has ended, so that streams of
// unequal lengths keep all four busy. While a block of the message waits, it lends the single sponge
// the last state, or any that no stream wants. It returns how many bytes were absorbed so.
func (k *Keccak) squeezeFour(streams []Stream, take Take, message Message) (absorbed int) {
	var slots [4]slot
	var known []byte
	r, started, lent := k.room, 0, nowhere
	r.offsets = [4]int{0, outputRoom, 2 * outputRoom, 3 * outputRoom}
	for ended, reported := 0, -1; ended < len(streams); {
		if message != nil && ended > reported {
			known, reported = message(ended), ended
		}
		waits := message != nil && len(known)-absorbed >= k.one.rate
		if !waits {
			lent = k.reclaim(lent)
		}
		fresh, turns := uint8(0), maxBlocks
		for i := range slots {
			s := &slots[i]
			switch {
			case s.rate > 0:
			case i == lent:
				continue
			case waits && lent == nowhere && (i == len(slots)-1 || started == len(streams)):
				lent = k.lend(i)
				continue
			case started == len(streams):
				continue
			default:
				s.stream, s.rate, s.left, s.first = started, streams[started].rate, streams[started].Blocks, true
				fresh |= 1 << i
				started++
			}
			turns = min(turns, s.left)
		}
		if fresh != 0 {
			k.four.clear(&r.states, fresh)
		}
		for ; fresh != 0; fresh &= fresh - 1 {
			i := bits.TrailingZeros8(fresh) & 3
			s := &streams[slots[i].stream]
			k.four.start(&r.states, 1<<i, s.Seed, s.lastLane(), s.rate)
		}

		turns, absorbed = k.permuteSlots(&slots, turns, lent, known, absorbed)

		ended = started
		for i := range slots {
			s := &slots[i]
			if s.rate == 0 {
				continue
			}
			s.left -= turns
			if s.left == 0 {
				more := take(s.stream, r.outputs[i*outputRoom:r.offsets[i]], s.first)
				r.offsets[i], s.left, s.first = i*outputRoom, 1, false
				if !more {
					s.rate = 0
					continue
				}
			}
			ended = min(ended, s.stream)
		}
	}
	k.reclaim(lent)
	return absorbed
}

// permuteSlots permutes up to so many times, and stops early if the single sponge runs out of message.
func (k *Keccak) permuteSlots(slots *[4]slot, most, lent int, message []byte, absorbed int) (turns, nowAbsorbed int) {
	r := k.room
	for ; turns < most; turns++ {
		if lent != nowhere {
			if len(message)-absorbed < k.one.rate {
				break
			}
			k.four.xor(&r.states, 1<<(lent&3), message[absorbed:][:k.one.rate])
			absorbed += k.one.rate
		}
		k.four.permute(&r.states)
		k.four.spread(&r.outputs[0], &r.offsets, &r.states)
		for i := range slots {
			r.offsets[i] += slots[i].rate
		}
	}
	return turns, absorbed
}

// lend moves the single sponge into a slot, which it returns.
func (k *Keccak) lend(slot int) int {
	states, lanes := &k.room.states, &k.one.lanes
	for i := range lanes {
		states[i][slot&3] = lanes[i]
	}
	return slot
}

// reclaim moves the single sponge out of its slot, if it is in one, and returns nowhere.
func (k *Keccak) reclaim(slot int) int {
	if states, lanes := &k.room.states, &k.one.lanes; slot != nowhere {
		for i := range lanes {
			lanes[i] = states[i][slot&3]
		}
	}
	return nowhere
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
