package aegis

import (
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The first answer is the specification's fourth test vector, and the others are libsodium's.

func Test128L(t *testing.T) {
	kerneltest.AEADs(t, Kernels128L(), kerneltest.AEADAnswer{
		Key:        "10010000000000000000000000000000",
		Nonce:      "10000200000000000000000000000000",
		Associated: "0001020304050607",
		Plaintext:  "000102030405060708090a0b0c0d",
		Sealed:     "79d94593d8c2119d7e8fd9b8fc7786f1b80bfb463aba711d15405d094baf4a55a15dbfec81a76f35ed0b9c8b04ac",
	})
	kerneltest.AEADSweep(t, Kernels128L(), 16, "701ee9f4b20c01f1")
}

func Test256(t *testing.T) {
	kerneltest.AEADs(t, Kernels256(), kerneltest.AEADAnswer{
		Key:        "77bd54a6448ea81f27433c5b064b842e868ae53e8ac64dfbecd3f7abe5082b93",
		Nonce:      "16d131571cbe8c5a87e3b247dd92825fe6cb44265ec9d0ca5ca05d4d6906842c",
		Associated: "f8db51ab4094d29bb57ad1465f",
		Plaintext:  "469f05b30c1f8bd3603cf36f9b2970e64e0d759f84",
		Sealed:     "47d37f671fe272fd116e23b65ee005332f2c195c58e1864b5f54dc6e3b7668816e27f1f709f5f506e12139e34973060306e4cfea45",
	})
	kerneltest.AEADSweep(t, Kernels256(), 32, "6df5210cd3c54b91")
}

func Benchmark128L(b *testing.B) { kerneltest.BenchAEADs(b, Kernels128L(), 16) }
func Benchmark256(b *testing.B)  { kerneltest.BenchAEADs(b, Kernels256(), 32) }
