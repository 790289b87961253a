package sm4

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 4.0.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(), kerneltest.CipherAnswer{
		Key:        "68112e115a471ecf9a338f8b9ad4eaee",
		IV:         "75edeea8bb2de57be7f82631ef3d075b",
		Plaintext:  "63e56049ef5c2633a9c5c469259bcdc84d8f682b14d86e4a1503405471a25a8c6a8ef725c6397ee2b503a03e892d8e6e",
		Ciphertext: "1a00f025a1da1aa4407b1ab3817e01ff8f382ad3dd29d14bb097b7b779a297e244d0dd1849917bf8128b88bec12146c4",
	})
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 16, "88a82d18c62bcdb3a7a396afd0a4436b")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Encrypting)
}

func BenchmarkCTR(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CTR(), 16, 16, kernel.Encrypting)
}
