package idea

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "1ff708d920bc935255842f464f9eabfe",
			IV:         "413d23f4abedd870",
			Plaintext:  "dc80b5ff025c82de6151f947b4859b6e87f46d5fc90ae43b",
			Ciphertext: "dad3e4873ad3c07e3cb36c2a0fae80f63dfc59414ef5e43c",
		},
		kerneltest.CipherAnswer{
			Key:        "00000000000000000000000000000000",
			IV:         "0000000000000000",
			Plaintext:  "000000000000000000000000000000000000000000000000",
			Ciphertext: "000100010000000000000000000000000001000100000000",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 8, "a8ba7ec91ba5f6b11f41c97a6ef3097c")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Decrypting)
}
