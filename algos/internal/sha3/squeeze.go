package sha3

import "math/bits"

// squeezer is one run of streams through the four states. It starts the next stream in a state as soon
// as its last has ended, so that streams of unequal lengths keep all four busy. While a block of a
// message waits, it lends the single sponge the last state, or any that no stream wants.
type squeezer struct {
	*fourWay
	*room
	sponge  *sponge
	streams []Stream
	started int
	slots   [4]slot
	waiting []byte // what is known of the message, and not yet absorbed
	lent    int
}

// slot is what one of the four states is doing.
type slot struct {
	stream, rate int // the rate is 0 if there is no stream
	left         int // permutations until the next Take
	first        bool
}

// nowhere is the slot of the single sponge while it is in none.
const nowhere = -1

// squeezeFour returns how many bytes of the message, which may be nil, the single sponge has absorbed.
func (k *Keccak) squeezeFour(streams []Stream, take Take, message Message) (absorbed int) {
	s := squeezer{fourWay: k.four, room: k.room, sponge: &k.one, streams: streams, lent: nowhere}
	s.offsets = [4]int{0, outputRoom, 2 * outputRoom, 3 * outputRoom}
	known := 0
	for ended, reported := 0, -1; ended < len(streams); {
		if message != nil && ended > reported {
			all := message(ended)
			s.waiting, known, reported = all[known-len(s.waiting):], len(all), ended
		}
		ended = s.deliver(s.run(s.fill()), take)
	}
	s.reclaim()
	return known - len(s.waiting)
}

func (s *squeezer) blockWaits() bool { return len(s.waiting) > 0 && len(s.waiting) >= s.sponge.rate }

// fill gives work to the free states, and returns how many permutations are left until the next Take.
func (s *squeezer) fill() (turns int) {
	wanted := s.blockWaits() && s.lent == nowhere
	if !s.blockWaits() {
		s.reclaim()
	}
	var fresh uint8
	turns = maxBlocks
	for i := range s.slots {
		slot, more := &s.slots[i], s.started < len(s.streams)
		switch {
		case slot.rate > 0:
			turns = min(turns, slot.left)
		case i == s.lent:
		case wanted && (i == len(s.slots)-1 || !more):
			s.lend(i)
			wanted = false
		case more:
			next := &s.streams[s.started]
			slot.stream, slot.rate, slot.left, slot.first = s.started, next.rate, next.Blocks, true
			turns = min(turns, next.Blocks)
			fresh |= 1 << i
			s.started++
		}
	}
	if fresh != 0 {
		s.clear(&s.states, fresh)
	}
	for ; fresh != 0; fresh &= fresh - 1 {
		stream := &s.streams[s.slots[bits.TrailingZeros8(fresh)&3].stream]
		s.start(&s.states, fresh&-fresh, stream.Seed, stream.lastLane(), stream.rate)
	}
	return turns
}

// run permutes so many times, or until the single sponge runs out of message, and returns how many.
func (s *squeezer) run(most int) (turns int) {
	for ; turns < most; turns++ {
		if s.lent != nowhere {
			if !s.blockWaits() {
				break
			}
			s.xor(&s.states, 1<<(s.lent&3), s.waiting[:s.sponge.rate])
			s.waiting = s.waiting[s.sponge.rate:]
		}
		s.permute(&s.states, &s.scratch)
		s.spread(&s.outputs[0], &s.offsets, &s.states)
		for i := range s.slots {
			s.offsets[i] += s.slots[i].rate
		}
	}
	return turns
}

// deliver hands over the output that is due after so many turns. It returns how many of the first
// streams have all ended.
func (s *squeezer) deliver(turns int, take Take) (ended int) {
	ended = s.started
	for i := range s.slots {
		slot := &s.slots[i]
		slot.left -= turns
		if slot.rate > 0 && slot.left == 0 {
			if !take(slot.stream, s.outputs[i*outputRoom:s.offsets[i]], slot.first) {
				slot.rate = 0
			}
			s.offsets[i], slot.left, slot.first = i*outputRoom, 1, false
		}
		if slot.rate > 0 {
			ended = min(ended, slot.stream)
		}
	}
	return ended
}

// lend moves the single sponge into a slot.
func (s *squeezer) lend(slot int) {
	to, from := &s.states, &s.sponge.lanes
	for i, j := 0, slot&3; i < len(from); i += 5 {
		to[i][j], to[i+1][j], to[i+2][j], to[i+3][j], to[i+4][j] = from[i], from[i+1], from[i+2], from[i+3], from[i+4]
	}
	s.lent = slot
}

// reclaim moves the single sponge out of its slot, if it is in one.
func (s *squeezer) reclaim() {
	if s.lent == nowhere {
		return
	}
	to, from := &s.sponge.lanes, &s.states
	for i, j := 0, s.lent&3; i < len(to); i += 5 {
		to[i], to[i+1], to[i+2], to[i+3], to[i+4] = from[i][j], from[i+1][j], from[i+2][j], from[i+3][j], from[i+4][j]
	}
	s.lent = nowhere
}
