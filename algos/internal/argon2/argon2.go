// Package argon2 is the password hash Argon2id (RFC 9106), with its lanes filled in turn by one thread.
package argon2

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"

	"golang.org/x/crypto/blake2b"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/pages"
)

const (
	version    = 0x13
	typeID     = 2 // Argon2id
	blockSize  = 1024
	blockWords = blockSize / 8
	slices     = 4 // of a lane
)

type block [blockWords]uint64

// mixer sets dst to G(x, y) XOR old (section 3.5). Only old may be dst.
type mixer func(dst, x, y, old *block)

// Scheme describes Argon2id, whose memory m is in KiB.
//
// x/crypto's Argon2 is not among the kernels: it works on other goroutines, where a thread's clock misses it.
func Scheme() kernel.PasswordScheme {
	return kernel.PasswordScheme{
		Parameters: []kernel.Parameter{
			{Name: "m", Least: 2 * slices, Most: math.MaxInt32, Usual: 64 << 10, Trial: 1100},
			{Name: "t", Least: 1, Most: math.MaxInt32, Usual: 3, Trial: 2},
			{Name: "p", Least: 1, Most: 1<<24 - 1, Usual: 1, Trial: 2},
		},
		Size: 32,
		Kernels: func() []kernel.Kernel[kernel.HashPassword] {
			return append(assembly(), kernel.NewPortable[kernel.HashPassword](mixer(mixGeneric).hash))
		},
		Steps:  func(c kernel.Cost) float64 { return float64(c["m"]) * float64(c["t"]) },
		Memory: func(c kernel.Cost) int64 { return int64(c["m"]) * blockSize },
		Check: func(c kernel.Cost) error {
			if least := 2 * slices * c["p"]; c["m"] < least {
				return fmt.Errorf("m must be at least %d for p=%d", least, c["p"])
			}
			return nil
		},
	}
}

// hash follows section 3.2, with no secret and no associated data.
func (mix mixer) hash(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
	m := matrix{mix: mix, lanes: cost["p"], passes: cost["t"], segment: cost["m"] / (slices * cost["p"])}
	input := appendWords(nil, m.lanes, len(out), cost["m"], m.passes, version, typeID)
	for _, field := range [][]byte{password, salt, nil, nil} {
		input = append(appendWords(input, len(field)), field...)
	}
	h0 := blake2b.Sum512(input)
	return pages.With(ctx, int64(m.lanes*slices*m.segment), func(blocks []block) error {
		m.blocks = blocks
		if err := m.start(ctx, h0[:]); err != nil {
			return err
		}
		if err := m.fill(ctx); err != nil {
			return err
		}
		m.finish(out)
		return nil
	})
}

// start makes the first two blocks of each lane.
func (m *matrix) start(ctx context.Context, h0 []byte) error {
	var bytes [blockSize]byte
	for lane := range m.lanes {
		for column := range 2 {
			longHash(bytes[:], appendWords(h0, column, lane))
			first := &m.lane(lane)[column]
			for i := range first {
				first[i] = binary.LittleEndian.Uint64(bytes[8*i:])
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// finish hashes the XOR of the last column.
func (m *matrix) finish(out []byte) {
	var sum block
	for lane := range m.lanes {
		for i, word := range &m.lane(lane)[slices*m.segment-1] {
			sum[i] ^= word
		}
	}
	longHash(out, kernel.Must(binary.Append(nil, binary.LittleEndian, sum[:])))
}

func appendWords(to []byte, words ...int) []byte {
	for _, word := range words {
		to = binary.LittleEndian.AppendUint32(to, uint32(word))
	}
	return to
}

// longHash is H′ (section 3.3).
func longHash(out, input []byte) {
	input = append(appendWords(nil, len(out)), input...)
	var link [blake2b.Size]byte
	for len(out) > blake2b.Size {
		link = blake2b.Sum512(input)
		input, out = link[:], out[copy(out, link[:blake2b.Size/2]):]
	}
	last := kernel.Must(blake2b.New(len(out), nil))
	last.Write(input)
	last.Sum(out[:0])
}
