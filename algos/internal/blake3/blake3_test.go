package blake3

import (
	"strings"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The answers are b3sum's. The long one has a tree of eleven chunks.
func TestBLAKE3(t *testing.T) {
	kerneltest.Hashes(t, Kernels(), blockSize,
		kerneltest.HashAnswer{Message: "abc", Digest: "6437b3ac38465133ffb63b75273a8db548c558465d79db03fd359c6cd5bd9d85"},
		kerneltest.HashAnswer{Message: strings.Repeat("1234567890", 1100), Digest: "7057fe7c277a15a0ad0bbb8b9adc30b0f0de2e47c10bc7d333f6b97203163a89"},
	)
}

func BenchmarkBLAKE3(b *testing.B) { kerneltest.BenchHashes(b, Kernels()) }
