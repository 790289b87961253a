package blowfish

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers are those of Python's bcrypt package.
func TestBcrypt(t *testing.T) {
	kerneltest.Passwords(t, Bcrypt(), kernel.Cost{"cost": 31},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"cost": 4}, Hash: "8f413d99e74ba0a12eea062b6db4278c148bd615114498"},
		kerneltest.PasswordAnswer{Cost: kernel.Cost{"cost": 6}, Hash: "1b91055a6a9fe89b675de62aa6cdb73d55131129f0bd0e"},
	)
}

func BenchmarkBcrypt(b *testing.B) { kerneltest.BenchPasswords(b, Bcrypt()) }
