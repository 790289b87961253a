package kerneltest

import (
	"bytes"
	"slices"
	"testing"

	"sslspeed/algos/internal/kernel"
)

// HashAnswer is an outside answer. Message is text and Digest is hex.
type HashAnswer struct{ Message, Digest string }

// Hashes tests every kernel of a digest.
func Hashes(t *testing.T, kernels []kernel.Kernel[kernel.NewHash], blockSize int, answers ...HashAnswer) {
	t.Helper()
	twin := Twin(t, kernels)
	Each(t, kernels, func(t *testing.T, k kernel.Kernel[kernel.NewHash]) {
		testHash(t, k.Origin, k.New(), twin(), answers)
		if k.Origin == kernel.Assembly || k.Origin == kernel.Portable {
			testPrefix(t, k.New(), twin(), blockSize, len(answers[0].Digest)/2)
		}
	})
}

// MACs tests every kernel of a MAC under one key.
func MACs(t *testing.T, kernels []kernel.Kernel[kernel.NewMAC], key []byte, answers ...HashAnswer) {
	t.Helper()
	twin := Twin(t, kernels)
	Each(t, kernels, func(t *testing.T, k kernel.Kernel[kernel.NewMAC]) {
		testHash(t, k.Origin, k.New(key), twin(key), answers)
	})
}

func testHash(t *testing.T, origin kernel.Origin, h, twin kernel.Hash, answers []HashAnswer) {
	size := len(answers[0].Digest) / 2
	in := newArena(t)
	got, want := newArena(t).place(make([]byte, size), atEnd), make([]byte, size)
	for _, answer := range answers {
		h.Finish(got, []byte(answer.Message))
		if !bytes.Equal(got, Hex(answer.Digest)) {
			t.Fatalf("%.40q: got %x, want %s", answer.Message, got, answer.Digest)
		}
	}
	for _, n := range lengths(0, 1) {
		message := Random(n, n)
		twin.Finish(want, message)
		for placement := range placements {
			placed := in.place(message, placement)
			h.Finish(got, placed)
			if !bytes.Equal(got, want) || !bytes.Equal(placed, message) {
				t.Fatalf("%d bytes, placement %d: got %x, want %x, or the message changed", n, placement, got, want)
			}
		}
		first, second := n*n%(n/2+1), n-n*7%(n/2+1)
		h.Absorb(message[:first])
		h.Absorb(message[first:second])
		h.Finish(got, message[second:])
		if !bytes.Equal(got, want) {
			t.Fatalf("%d bytes split at %d and %d: got %x, want %x", n, first, second, got, want)
		}
	}
	message := Random(0, 300)
	requireNoAllocation(t, origin, func() { h.Finish(got, message) })
}

func testPrefix(t *testing.T, h, twin kernel.Hash, blockSize, size int) {
	prefixed, ok := h.(kernel.Prefixable)
	if !ok {
		t.Fatal("a digest of our own must be Prefixable")
	}
	prefix := Random(1, blockSize)
	prefixed.SetPrefix(prefix)
	got, want := make([]byte, size), make([]byte, size)
	for n := range 2*blockSize + 2 {
		message := Random(n, n)
		twin.Finish(want, slices.Concat(prefix, message))
		prefixed.Finish(got, message)
		if !bytes.Equal(got, want) {
			t.Fatalf("%d bytes after a prefix: got %x, want %x", n, got, want)
		}
	}
}
