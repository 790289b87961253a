package argon2

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers are those of Argon2's reference library.
func TestArgon2id(t *testing.T) {
	kerneltest.Passwords(t, Scheme(), kernel.Cost{"m": 1024, "t": 1073741824, "p": 1},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"m": 8, "t": 1, "p": 1}, Hash: "771338d819573c67116b39e1788ae8e04b0eb0cf9dfbbfe2e6d746cf3e464fc7"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"m": 37, "t": 3, "p": 4}, Hash: "8617f0d93f6a9e866299b61e76e2269f7580fbc4d84b3f901222dddf23081c1d"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"m": 100, "t": 2, "p": 3}, Hash: "1e5c88cd557a3f7d733a5568bcc72f6ac7023d2ff7e88848909595135dee57a5"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"m": 2051, "t": 1, "p": 1}, Hash: "6c68a8e8eb6377221e4f2e9a911fe6bbf5562c22228b775ece60dbb320d45279"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"m": 4200, "t": 3, "p": 2}, Hash: "4eafb97279261502733a6ed9bed3b328e043d5a548b6f13e9333d632d182c779"},
	)
}

func BenchmarkArgon2id(b *testing.B) { kerneltest.BenchPasswords(b, Scheme()) }
