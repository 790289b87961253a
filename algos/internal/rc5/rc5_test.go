package rc5

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with LibTomCrypt.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "ac5449e507b459201570af0b65efa841",
			IV:         "bb44465199da4da6",
			Plaintext:  "9d564106370469dcd16bb688aa947531fba12d6cf887fcdf",
			Ciphertext: "9dfbeba7e6e4c94d5556845f6c87fc1cf89e38f142995879",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 8, "85e17333d95f7a62e1a777a032db3d44")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Decrypting)
}
