package seed

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "0fe65e38a2db1a6969f41d20a200c576",
			IV:         "cc7aa80a432857cbac8a9d15423647ac",
			Plaintext:  "719e8dcaec5ce04266f0860fc0f88689cc0696359f9952322e232f5d1f50bd87c68eb001a3984f832316597eadede4ac",
			Ciphertext: "04e46d3227af0d4d6891b77bac1570ddf2cff4ee5636bfdf4d5ee00dc5ca43cae9b02eb6c317335b60a73518a14a00ab",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 16, "48e43117df6dfbf544537da1be5466de")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Decrypting)
}
