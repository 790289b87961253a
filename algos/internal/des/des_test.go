package des

import (
	"testing"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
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
	kerneltest.BlockCipher(t, Triple(),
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

func TestTwoKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Triple().CBC(), 16, 8, "ce1fae91262416454d330165b3d52458")
}

func TestNarrow(t *testing.T) {
	narrow := block.Cipher{Size: 8, Blocks: newNarrowBlocks, Chain: newNarrowChain}
	kerneltest.BlockCipher(t, narrow, kerneltest.CipherAnswer{
		Key:        "04d6882207abe5a4",
		IV:         "542a75a4bfb29283",
		Plaintext:  "20e154a00437be2308cfdfda5c2f2e2f14c0954c44b8e900",
		Ciphertext: "976e1b95e284456b96b9f32d9efc90697293d555d8fa89b4",
	})
	kerneltest.ManyKeys(t, narrow.CBC(), 24, 8, "661227c8e9a8b76a15a36a6e58f07006")
}

func TestDESX(t *testing.T) {
	kerneltest.Ciphers(t, XCBCKernels(), kerneltest.Lengths{Step: 8}, kerneltest.CipherAnswer{
		Key:        "4d4da5624aead3c3b36f9dc6962402f46934aa7368c28275",
		IV:         "f92f3ecda248a6f3",
		Plaintext:  "0207d965213dc527a9e667c9735df45dfc1ac3192e56fd1f",
		Ciphertext: "c4ec4f5d7591c713cba8f3f65348ef71d44d78058b443475",
	})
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
