package pbkdf2

import (
	"testing"

	"sslspeed/algos/internal/hmac"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sha256"
)

func macs() []kernel.Kernel[kernel.NewMAC] { return hmac.Kernels(sha256.Kernels(32), 64, 32) }

// The answers are OpenSSL's.
func TestPBKDF2(t *testing.T) {
	kerneltest.Passwords(t, Scheme(macs, 32), kernel.Cost{"iterations": 2147483647},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"iterations": 1}, Hash: "ef9d5f6add4a5d19f4a7fc92b48f2351ea95bb977642c0071ed4e4010a42cb6c"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"iterations": 2}, Hash: "4536427916ecc4db17ff9702daac1a9a755fb17f9a544ebc4e9dc4ce1689112e"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"iterations": 1500}, Hash: "c6ebe4ee9c222b65a2147327b7fc1f0611f7b2e3e1ea1e92902757056dfeba7f"},
	)
}

func BenchmarkPBKDF2(b *testing.B) { kerneltest.BenchPasswords(b, Scheme(macs, 32)) }
