//go:build !purego

package des

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

// circuits has a line for each S-box, which starts with its origin. A circuit computes
// S(x ⊕ origin) ⊕ S(origin), and the keys make up for both constants.
//
//go:embed circuits.txt
var circuits string

// circuitConstants returns the origins, and what a round leaves out of the half that it changes, both expanded.
var circuitConstants = sync.OnceValues(func() (origins, leftOut uint64) {
	for box, circuit := range strings.Split(strings.TrimSpace(circuits), "\n") {
		origin := kernel.Must(strconv.Atoi(strings.Fields(circuit)[0]))
		origins |= uint64(origin) << (8 * byteOf(box))
		leftOut ^= expand(Substitute(box, origin))
	}
	return origins, leftOut
})

func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	origins, leftOut := circuitConstants()
	var masks []uint32
	for _, keys := range schedule(key, direction) {
		for round, roundKey := range keys {
			roundKey ^= origins
			if changes := (round + 1) / 2; changes%2 == 1 { // to the half that this round reads
				roundKey ^= leftOut
			}
			for bit := range 48 {
				masks = append(masks, -uint32(roundKey>>(8*byteOf(bit/6)+bit%6)&1))
			}
		}
	}
	return block.Batches[uint32]{Run: cryptAVX2, Keys: masks, Size: 256 * 8, Least: 27 * 8, Few: newPairs(key, direction)}.New()
}

func newPairs(key []byte, direction kernel.Direction) kernel.Cipher {
	boxes := &SharedBoxes()[0][0][0]
	run := func(passes []pass, dst, src []byte) {
		for at := 0; at < len(src); at += 16 {
			pairAVX2(boxes, &passes[0][0], &passes[len(passes)-1][0], (*[16]byte)(dst[at:]), (*[16]byte)(src[at:]))
		}
	}
	return block.Batches[pass]{Run: run, Keys: foldedSchedule(key, direction), Size: 16, Least: 8}.New()
}
