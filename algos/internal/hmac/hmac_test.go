package hmac

import (
	"bytes"
	"crypto/hmac"
	stdsha512 "crypto/sha512"
	"strings"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/md5"
	"sslspeed/algos/internal/mdc2"
	"sslspeed/algos/internal/sha256"
	"sslspeed/algos/internal/sha512"
)

// The answer is from RFC 2202, test case 2.
func TestMD5(t *testing.T) {
	kerneltest.MACs(t, Kernels(md5.Kernels(), 64, 16), []byte("Jefe"),
		kerneltest.HashAnswer{Message: "what do ya want for nothing?", Digest: "750c783e6ab0b503eaa86e310a5db738"})
}

// The answer is from RFC 4231, test case 6.
func TestLongKey(t *testing.T) {
	kerneltest.MACs(t, Kernels(sha256.Kernels(28), 64, 28), []byte(strings.Repeat("\xaa", 131)), kerneltest.HashAnswer{
		Message: "Test Using Larger Than Block-Size Key - Hash Key First",
		Digest:  "95e9a0db962095adaebe9b2d6f0dbce2d499f112f2d2b7273fa6870e",
	})
}

// The answer is OpenSSL's.
func TestDigestLongerThanBlock(t *testing.T) {
	kerneltest.MACs(t, Kernels(mdc2.Kernels(), 8, 16), []byte("0123456789abcdefghij"),
		kerneltest.HashAnswer{Message: "abc", Digest: "9dc541d26a13eb2a67f1c4f206921437"})
}

func TestEveryKeyLength(t *testing.T) {
	digests := sha512.Kernels(48)
	twin := kerneltest.Twin(t, digests)
	digests = append(digests, kernel.Kernel[kernel.NewHash]{Name: "no-prefix", Origin: kernel.Library, New: func() kernel.Hash {
		return struct{ kernel.Hash }{twin()}
	}})
	kerneltest.Each(t, Kernels(digests, 128, 48), func(t *testing.T, k kernel.Kernel[kernel.NewMAC]) {
		for n := range 300 {
			key, message, got := kerneltest.Random(n, n), kerneltest.Random(0, 300-n), make([]byte, 48)
			reference := hmac.New(stdsha512.New384, key)
			reference.Write(message)
			mac, want := k.New(key), reference.Sum(nil)
			for use := range 2 {
				mac.Finish(got, message)
				if !bytes.Equal(got, want) {
					t.Fatalf("%d-byte key, use %d: got %x, want %x", n, use, got, want)
				}
			}
		}
	})
}

func BenchmarkMD5(b *testing.B) { kerneltest.BenchMACs(b, Kernels(md5.Kernels(), 64, 16), 16) }

func BenchmarkSHA256(b *testing.B) { kerneltest.BenchMACs(b, Kernels(sha256.Kernels(32), 64, 32), 32) }
