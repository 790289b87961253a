package hybrid

import (
	"bytes"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/mlkem"
)

var operations = []kernel.Operation{kernel.Keygen, kernel.Encaps, kernel.Decaps}

func TestKernels(t *testing.T) {
	for name := range schemes {
		t.Run(string(name), func(t *testing.T) { kerneltest.Operations(t, Kernels(name), operations...) })
	}
}

// On the NIST curves, a key of all ones is beyond the order, and must be drawn again.
func TestBadInput(t *testing.T) {
	for name, s := range schemes {
		h := s.newKEM(kerneltest.Twin(t, s.curves())(), 0)
		ones := bytes.Repeat([]byte{0xff}, mlkem.SeedSize+h.curve.keySize)
		h.Generate(ones)
		secret, ciphertext, err := h.Encapsulate(ones[mlkem.SeedSize-mlkem.CoinsSize:])
		if err != nil {
			t.Fatal(err)
		}
		secret = bytes.Clone(secret)
		if got, err := h.Decapsulate(ciphertext); err != nil || !bytes.Equal(got, secret) {
			t.Errorf("%s: the secrets differ (%v)", name, err)
		}
		for _, bad := range [][]byte{nil, ciphertext[1:], make([]byte, len(ciphertext))} {
			if _, err := h.Decapsulate(bad); err == nil {
				t.Errorf("%s took a bad ciphertext of %d bytes", name, len(bad))
			}
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	for name := range schemes {
		b.Run(string(name), func(b *testing.B) { kerneltest.BenchOperations(b, Kernels(name), operations...) })
	}
}
