package scrypt

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers are OpenSSL's.
func TestScrypt(t *testing.T) {
	kerneltest.Passwords(t, Scheme(), kernel.Cost{"n": 16384, "r": 8, "p": 1024},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"n": 2, "r": 1, "p": 1}, Hash: "c0772a455f8ab01d1696d833fd78618d1396b01aabd4f9f83c83554d1add2ea7"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"n": 16, "r": 1, "p": 3}, Hash: "548a931df187bf7f5a29a67fb4f4caa39fd27aea934872e73539f3b21afaf5d2"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"n": 64, "r": 5, "p": 2}, Hash: "1894a4590c019aeb71240b0e84a3f5dca346cf40dd998a3072d90f20a0aef966"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"n": 1024, "r": 8, "p": 1}, Hash: "644042ccba6d58cedd8693490d4d876d0f78e68bca1e6544a331e478f3db4aac"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"n": 4, "r": 1024, "p": 1}, Hash: "21a0fec591dc841382751fadb35f6a7fe104fa12673b687f0818f2f95cbb6cfe"},
	)
}

func BenchmarkScrypt(b *testing.B) { kerneltest.BenchPasswords(b, Scheme()) }
