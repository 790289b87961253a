package sha3

import (
	"bytes"
	"crypto/sha3"
	"encoding/binary"
	"slices"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func eachKeccak(t *testing.T, test func(t *testing.T, k *Keccak)) {
	kerneltest.Each(t, Levels(), func(t *testing.T, level kernel.Kernel[isa.Set]) { test(t, NewKeccak(level.New)) })
}

func TestSumAndMore(t *testing.T) {
	eachKeccak(t, func(t *testing.T, k *Keccak) {
		for n := range 2 * Rate256 {
			message, got := kerneltest.Random(n, n), make([]byte, Rate256+n%Rate256)
			k.Sum(SHAKE256, got[:Rate256], message[:n/3], message[n/3:])
			k.More(got[Rate256:])
			if !bytes.Equal(got, sha3.SumSHAKE256(message, len(got))) {
				t.Fatalf("SHAKE256 of %d bytes is wrong", n)
			}
			k.Sum(SHA256, got[:32], message)
			k.Sum(SHA512, got[32:96], message)
			if [32]byte(got) != sha3.Sum256(message) || [64]byte(got[32:]) != sha3.Sum512(message) {
				t.Fatalf("SHA-3 of %d bytes is wrong", n)
			}
		}
	})
}

func TestSqueezeOfUnequalStreams(t *testing.T) {
	eachKeccak(t, func(t *testing.T, k *Keccak) {
		var streams []Stream
		var want [][]byte
		for i := range 14 {
			s := Stream{Function: SHAKE128, Seed: kerneltest.Random(i, 32<<(i%2)), Index: uint16(17 * i), IndexSize: 1, Blocks: 1 + i*i%5}
			sum := sha3.SumSHAKE128
			if i%3 == 0 {
				s.Function, s.Index, s.IndexSize, sum = SHAKE256, uint16(1000*i), 2, sha3.SumSHAKE256
			}
			input := binary.LittleEndian.AppendUint16(bytes.Clone(s.Seed), s.Index)[:len(s.Seed)+s.IndexSize]
			streams, want = append(streams, s), append(want, sum(input, (s.Blocks+i%4/2*(1+i%2))*s.rate))

			got, message := make([][]byte, len(streams)), kerneltest.Random(i, 100*len(streams))
			take := func(i int, output []byte, first bool) bool {
				if first != (got[i] == nil) || cap(output) < len(output)+Slack {
					t.Fatalf("stream %d of %d came in the wrong form", i, len(streams))
				}
				got[i] = append(got[i], output...)
				return len(got[i]) < len(want[i])
			}
			var digest [32]byte
			k.SqueezeAndSum(streams, take, SHA256, digest[:], func(ended int) []byte {
				if !slices.EqualFunc(got[:ended], want[:ended], bytes.Equal) {
					t.Fatalf("the first %d of %d streams are wrong", ended, len(streams))
				}
				return message[:100*ended]
			})
			if digest != sha3.Sum256(message) {
				t.Fatalf("the digest beside %d streams is wrong", len(streams))
			}
		}
	})
}

func TestSumPadded(t *testing.T) {
	const offset, size = 40, 24
	eachKeccak(t, func(t *testing.T, k *Keccak) {
		for count := range 11 {
			blocks, want := make([]Block, count), make([]Block, count)
			for i := range blocks {
				length := Rate256 - 1 - 13*i
				blocks[i] = Block(kerneltest.Random(i, len(Block{})))
				SHAKE256.Pad(&blocks[i], length)
				want[i] = blocks[i]
				copy(want[i][offset:], sha3.SumSHAKE256(blocks[i][:length], size))
			}
			k.SumPadded(blocks, offset, size)
			if !slices.Equal(blocks, want) {
				t.Fatalf("%d blocks are wrong", count)
			}
		}
	})
}

func BenchmarkFourBlocks(b *testing.B) {
	for _, level := range Levels() {
		if level.Runs(isa.Host()) {
			k, blocks := NewKeccak(level.New), make([]Block, 4)
			b.Run(level.Name, func(b *testing.B) { kerneltest.Bench(b, 0, func() { k.SumPadded(blocks, 0, 16) }) })
		}
	}
}
