package ccm

import (
	"testing"

	"sslspeed/algos/internal/aria"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sm4"
)

// OpenSSL computed the answers in this file.

func TestKernels(t *testing.T) {
	kerneltest.AEADs(t, AESKernels(), kerneltest.AEADAnswer{
		Key:        "9f84c3fea7ad1c93523c1a6d00874405",
		Nonce:      "f1091a6a1c47ff65a95e7031",
		Associated: "508b42503a9f716f79f6daa824",
		Plaintext:  "cf143819b5719cbdaf30c056d94feb9498a7e1b23b",
		Sealed:     "07e5a7699c07762dce40ca07657a59431c074721c0491f87159e2ce784524ac3d1c183848a",
	})
}

func TestEveryKeySize(t *testing.T) {
	kerneltest.AEADSweep(t, AESKernels(), 16, "920ea6658ce163fa")
	kerneltest.AEADSweep(t, AESKernels(), 24, "c426952722ae1cbf")
	kerneltest.AEADSweep(t, AESKernels(), 32, "b7017c11b4feb708")
}

func TestOverOtherCiphers(t *testing.T) {
	t.Run("sm4", func(t *testing.T) {
		kerneltest.AEADs(t, Kernels(sm4.Cipher()), kerneltest.AEADAnswer{
			Key:        "92a4e4efa8d7776dff7a7340c56bb61e",
			Nonce:      "3e46ce479a2c131ed28165b8",
			Associated: "6c3bf3d6c56acd62adbdf022e6",
			Plaintext:  "d7a8ca014a34c4f1dc786cbad379ba205ce4ccd442",
			Sealed:     "2828084c06c15b311fecece61d3cf23aa0dd41ef34fb43bab3b0c5e058ca03c3b2490dea49",
		})
	})
	t.Run("aria", func(t *testing.T) { kerneltest.AEADSweep(t, Kernels(aria.Cipher()), 24, "924d0f82d43ca890") })
}

func TestTooLongATextIsRefused(t *testing.T) {
	aead, nonce := kerneltest.Twin(t, AESKernels())(make([]byte, 16)), make([]byte, nonceSize)
	defer func() {
		if recover() == nil {
			t.Error("Seal took a text whose length the first block cannot hold")
		}
	}()
	aead.Seal(nil, nonce, make([]byte, LongestText+1), nil)
}

func BenchmarkSeal128(b *testing.B) { kerneltest.BenchAEADs(b, AESKernels(), 16) }
