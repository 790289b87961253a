package argon2

import "context"

// matrix is the memory of one hash: a row of blocks for each lane, cut into four segments.
type matrix struct {
	mix           mixer
	blocks        []block
	lanes, passes int
	segment       int // in blocks
	// addresses choose the references where the password must not (section 3.4.1.2).
	addresses, counter, halfway block
}

// position names a segment.
type position struct{ pass, slice, lane int }

var zero block

func (m *matrix) lane(i int) []block { return m.blocks[i*slices*m.segment:][:slices*m.segment] }

func (m *matrix) fill(ctx context.Context) error {
	for pass := range m.passes {
		for slice := range slices {
			for lane := range m.lanes {
				if err := m.fillSegment(ctx, position{pass, slice, lane}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (m *matrix) fillSegment(ctx context.Context, at position) error {
	lane, first := m.lane(at.lane), 0
	if at.pass == 0 && at.slice == 0 {
		first = 2
	}
	independent := at.pass == 0 && at.slice < slices/2
	previous := &lane[(at.slice*m.segment+first+len(lane)-1)%len(lane)]
	for i := first; i < m.segment; i++ {
		if i == first || i%blockWords == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if independent {
				m.makeAddresses(at, i/blockWords+1)
			}
		}
		random := previous[0]
		if independent {
			random = m.addresses[i%blockWords]
		}
		next, old := &lane[at.slice*m.segment+i], &zero
		if at.pass > 0 {
			old = next
		}
		m.mix(next, previous, m.reference(at, i, random), old)
		previous = next
	}
	return nil
}

func (m *matrix) makeAddresses(at position, count int) {
	for i, word := range []int{at.pass, at.lane, at.slice, len(m.blocks), m.passes, typeID, count} {
		m.counter[i] = uint64(word)
	}
	m.mix(&m.halfway, &zero, &m.counter, &zero)
	m.mix(&m.addresses, &zero, &m.halfway, &zero)
}

// reference maps J1 and J2, the halves of random, to the block that block i of a segment takes in
// (section 3.4.2).
func (m *matrix) reference(at position, i int, random uint64) *block {
	lane := at.lane
	if m.lanes > 1 && (at.pass > 0 || at.slice > 0) {
		lane = int(uint32(random>>32) % uint32(m.lanes))
	}
	oldest, choices := 0, at.slice*m.segment
	if at.pass > 0 {
		oldest, choices = (at.slice+1)*m.segment, (slices-1)*m.segment
	}
	switch {
	case lane == at.lane:
		choices += i - 1
	case i == 0:
		choices--
	}
	j1 := uint64(uint32(random))
	back := uint64(choices) * (j1 * j1 >> 32) >> 32
	blocks, column := m.lane(lane), oldest+choices-1-int(back)
	if column >= len(blocks) {
		column -= len(blocks)
	}
	return &blocks[column]
}
