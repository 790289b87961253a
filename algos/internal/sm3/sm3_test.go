package sm3

import (
	"strings"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The answers are OpenSSL's, for the two examples of the standard's appendix A.
func TestSM3(t *testing.T) {
	kerneltest.Hashes(t, Kernels(), blockSize,
		kerneltest.HashAnswer{Message: "abc", Digest: "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"},
		kerneltest.HashAnswer{Message: strings.Repeat("abcd", 16), Digest: "debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732"},
	)
}

func BenchmarkSM3(b *testing.B) { kerneltest.BenchHashes(b, Kernels()) }
