package des

import (
	"testing"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// bothWidths adds the portable code of 32-bit machines.
func bothWidths(kernels []kernel.Kernel[kernel.NewCipher]) []kernel.Kernel[kernel.NewCipher] {
	return append(kernels, block.Cipher{Size: 8, Blocks: newNarrowBlocks, Chain: newNarrowChain}.CBC()...)
}

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.Ciphers(t, bothWidths(Cipher().CBC()), kerneltest.Lengths{Step: 8},
		kerneltest.CipherAnswer{
			Key:        "8e14f65925dfeb77",
			IV:         "e15ab622f834fb18",
			Plaintext:  "a9a2fffa203dd711c598a91d29f419bd152131e277030c2b",
			Ciphertext: "4adba2c73e4facd2e3f1cd85dc97aef1d2bb925a6a674a34",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 8, 8, "4d6514240a824dd04a2dfa5b4448eac9")
}

func TestTripleCBC(t *testing.T) {
	kerneltest.Ciphers(t, bothWidths(Triple().CBC()), kerneltest.Lengths{Step: 8},
		kerneltest.CipherAnswer{
			Key:        "fc8d7a40dbbad8b08954b5c9b2392da7a69c65a6ea1faf47",
			IV:         "2ca9e4c795ff6602",
			Plaintext:  "8d4858a06160064d5f900fc0ac6ff61fe70692c424e88cd2",
			Ciphertext: "6a7e0d622159e0cc4142a9ba3a6b037770b717af44cec449",
		},
	)
}

func TestTripleCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Triple().CBC(), 24, 8, "661227c8e9a8b76a15a36a6e58f07006")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 8, 8, kernel.Encrypting)
}

func BenchmarkTripleCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Triple().CBC(), 24, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 8, 8, kernel.Decrypting)
}
