package aria

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers were computed with OpenSSL 4.0.

func TestCBC128(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(), kerneltest.CipherAnswer{
		Key:        "3f0a86f5ec0ca5cb9c3e3eaf8392f2f3",
		IV:         "e5c02418b2ad8d674e325905a076ad1b",
		Plaintext:  "c738ca28b3880bf323dda4ed99f4576ad74598be6234b887f63611233fc1e5e710b6f8215c6787607a6724ee1a2f1282",
		Ciphertext: "b530cfdbcbaf49080667464fd58c2f03684b9e5f1cf950dbea38af5fa4c330a1cde4fa2f13d5dd4e53645ae41864183d",
	})
	kerneltest.ManyKeys(t, Cipher().CBC(), 16, 16, "9f05aadc2ea8c0851d63e49acb2df19f")
}

func TestCBC192(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(), kerneltest.CipherAnswer{
		Key:        "0e0594a33fb4e99e9303748a17015134cb23de8e8c2b3264",
		IV:         "78553f39527d31b55d0b744bb41a1b6b",
		Plaintext:  "5996e2fb2f8e262ef6c301fb08ed3b544a0838137bf1e6b090b1363315f2aa1e2029b5e90ee075eaa1c2a533b0ece4fa",
		Ciphertext: "6374d54b757bf376d916de816f540ba2a538beeb664a3512e103f7458edd4904c548b4b9027a6e3dbd5ae6bab100f10c",
	})
	kerneltest.ManyKeys(t, Cipher().CBC(), 24, 16, "52cec12b5e5e4a7a426240e691dc49fc")
}

func TestCBC256(t *testing.T) {
	kerneltest.BlockCipher(t, Cipher(), kerneltest.CipherAnswer{
		Key:        "11c292687044412babfe0d562df7d7ade65b271d96529a984fe165931d64ae64",
		IV:         "a95e14c95f991e9b37456e1fb13bd02c",
		Plaintext:  "2dd1b5597d131edb8e30a057046d9237ca17bac4f0340f947801ef8f9b6a42f577a5305089fc033dc52ede5008f72526",
		Ciphertext: "2545df82c48e66610313c600e8732dfb21e7dff3edaf30230b95f8c9ae799cd880cd8774f3253d6fb67972a5d91fad95",
	})
	kerneltest.ManyKeys(t, Cipher().CBC(), 32, 16, "759946ec6ff43bc406427364e58d3f00")
}

func BenchmarkCBC(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CBC(), 16, 16, kernel.Encrypting)
}

func BenchmarkCTR(b *testing.B) {
	kerneltest.BenchCiphers(b, Cipher().CTR(), 16, 16, kernel.Encrypting)
}
