package ocb

import (
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The answer is from RFC 7253, appendix A.
func TestKernels(t *testing.T) {
	kerneltest.AEADs(t, Kernels(), kerneltest.AEADAnswer{
		Key:        "000102030405060708090a0b0c0d0e0f",
		Nonce:      "bbaa9988776655443322110f",
		Associated: "",
		Plaintext:  "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f2021222324252627",
		Sealed:     "4412923493c57d5de0d700f753cce0d1d2d95060122e9f15a5ddbfc5787e50b5cc55ee507bcb084e479ad363ac366b95a98ca5f3000b1479",
	})
}

// The answers are OpenSSL's.
func TestEveryKeySize(t *testing.T) {
	kerneltest.AEADSweep(t, Kernels(), 16, "7d4eab0bac335776")
	kerneltest.AEADSweep(t, Kernels(), 24, "06f66748e58d67e2")
	kerneltest.AEADSweep(t, Kernels(), 32, "c4a112b2a56bdaf0")
}

func BenchmarkSeal128(b *testing.B) { kerneltest.BenchAEADs(b, Kernels(), 16) }
