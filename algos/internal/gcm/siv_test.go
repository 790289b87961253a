package gcm

import (
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The answer is from RFC 8452, appendix C.3, where the counter wraps around.
func TestSIVKernels(t *testing.T) {
	kerneltest.AEADs(t, SIVKernels(), kerneltest.AEADAnswer{
		Key:        "0000000000000000000000000000000000000000000000000000000000000000",
		Nonce:      "000000000000000000000000",
		Associated: "",
		Plaintext:  "000000000000000000000000000000004db923dc793ee6497c76dcc03a98e108",
		Sealed:     "f3f80f2cf0cb2dd9c5984fcda908456cc537703b5ba70324a6793a7bf218d3eaffffffff000000000000000000000000",
	})
}

// The answers are OpenSSL's.
func TestSIVWithEveryKeySize(t *testing.T) {
	kerneltest.AEADSweep(t, SIVKernels(), 16, "7925a034fa9e7401")
	kerneltest.AEADSweep(t, SIVKernels(), 24, "a7e0711a2f3d6eec")
	kerneltest.AEADSweep(t, SIVKernels(), 32, "e7cd8881e91885c0")
}

func BenchmarkSIV128(b *testing.B) { kerneltest.BenchAEADs(b, SIVKernels(), 16) }
