package camellia

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC128(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "5644e892ccd6fdb45a3eaf0577272576",
			IV:         "0123bcc74ddd7ed2a62951f0344835a2",
			Plaintext:  "a03d451ebe287d79664b42b00df78078f63fd6fafce8f980764cd5e01e09af42d3a199a199ee4c42087d35cc3b96d331",
			Ciphertext: "85979e77d0b7a8d3c0190746e4bc3979c92f7e42764a4dbf95e5731a68e28ecf8a18423acad68e0d979b018ec5aa71f3",
		},
	)
}

func TestCBC128ManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 16, "68f8d3c6b491ed46defada00bea51699")
}

func TestCBC192(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "bfd5c249dcfc139aaafb8eaf19343b77af75b4df82da26b5",
			IV:         "959dbd6ec3b4781332ad4e8771e64e46",
			Plaintext:  "e1b48ed04929ad6caf38c2c764c39150dc9daaea42174ebca25c5ea4ec6522ff971ac4fa78bef8dfa1403425323cc1ee",
			Ciphertext: "16da188c870610027ebd2a0e1406035d662431f709b7edf8038fbfef59b742b2941c50fba76f0c5727b5cb41d0692539",
		},
	)
}

func TestCBC192ManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 24, 16, "43e4ddea578172db67feec514e727a48")
}

func TestCBC256(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "84f050c44c8a19e5e39932e3fbbe2acd50ece0b34844b3a569befc256bde1d26",
			IV:         "a98c982d32c08a47e575cdb81bc6328d",
			Plaintext:  "5e9ec36a27d62edfa53fa024afcea9af0e11bf64e055201b6fa2dcad6b844f77fd2cd29093ca5c5a7cbe2b4901c3d761",
			Ciphertext: "866c2d4d4fd311b597be9d80112ecb32064ef859c0963c1019c34b99123aa1f42f0be8feea8c0f5ca712d2651c6d9bed",
		},
	)
}

func TestCBC256ManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 32, 16, "b9247db0c452328abc1c46235fe52597")
}

func BenchmarkCBC128(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Encrypting)
}

func BenchmarkCBC192(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 24, 16, kernel.Encrypting)
}

func BenchmarkCBC256(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 32, 16, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Decrypting)
}
