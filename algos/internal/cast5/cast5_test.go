package cast5

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "8ca59b31d4c5f3882cdd400e49460ae7",
			IV:         "7a292ed955dddb72",
			Plaintext:  "7b59eeb0cdda0d5a9a28ef144c0e414cb99039ef5131ba03",
			Ciphertext: "73b2a70f3b4279181216b4d94aed6028b724daa301e731ec",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 8, "5e2053cf90d4c0ee7f69dc75bc287373")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Decrypting)
}
