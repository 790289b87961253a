package rc2

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 1.1.1.

func TestCBC(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(),
		kerneltest.CipherAnswer{
			Key:        "20aa38ddd5f37a9fbe1e7576c06ae0ed",
			IV:         "1a11a579f7483d1f",
			Plaintext:  "34d24cf7cdfa213322b2de43cb4d1fbb1802575a99bef8a4",
			Ciphertext: "549979e1dcdd51e95dcd3ec7ece11896384c94113e44442b",
		},
	)
}

func TestCBCManyKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 8, "da145b53fc0069883610798bd213699c")
}

func TestShortKeys(t *testing.T) {
	kerneltest.ManyKeys(t, Cipher().CBC(), 5, 8, "4c1a084e13543adb211f65fa8be15975")
	kerneltest.ManyKeys(t, Cipher().CBC(), 8, 8, "c2366cc6e8a324588926a72efa92e97d")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Encrypting)
}

func BenchmarkDecrypt(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 8, kernel.Decrypting)
}
