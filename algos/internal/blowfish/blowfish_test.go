package blowfish

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "0d40a9bd4f942588775e1b800f3c234d",
			IV:         "2bb961701bdc9d1c",
			Plaintext:  "e2eac94daa15aafe2f4a8eb5b817106bc7fb702ce33801f5",
			Ciphertext: "3e8669c916348eba219bca4c3c3c2ae49c20ed6b06dac029",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 8, "96e4e88fa4e5694aef15141168658e94")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Decrypting)
}
