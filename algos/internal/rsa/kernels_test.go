//go:debug rsa1024min=0

package rsa

import (
	"fmt"
	"slices"
	"testing"

	"sslspeed/algos/internal/fixedkey"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

var pkcs1Operations = []kernel.Operation{kernel.Sign, kernel.Verify, kernel.Encrypt, kernel.Decrypt}

func TestKernels(t *testing.T) {
	for _, bits := range []int{512, 1024, 2048} {
		t.Run(fmt.Sprint(bits), func(t *testing.T) { kerneltest.Operations(t, Kernels(bits), pkcs1Operations...) })
	}
}

func TestPSSKernels(t *testing.T) {
	for _, bits := range []int{2048, 3072, 4096} {
		t.Run(fmt.Sprint(bits), func(t *testing.T) { kerneltest.Operations(t, PSSKernels(bits), kernel.Sign, kernel.Verify) })
	}
}

func BenchmarkRSA(b *testing.B) {
	for _, bits := range []int{512, 1024, 2048, 3072, 4096, 7680, 15360} {
		b.Run(fmt.Sprint(bits), func(b *testing.B) { kerneltest.BenchOperations(b, Kernels(bits), pkcs1Operations...) })
	}
}

func BenchmarkPSS(b *testing.B) {
	kerneltest.BenchOperations(b, PSSKernels(2048), kernel.Sign, kernel.Verify)
}

// Private operations at these sizes add up to seconds, so only the best kernel does them.
func TestLargeKeys(t *testing.T) {
	for _, bits := range []int{3072, 4096, 7680, 15360} {
		kerneltest.Operations(t, Kernels(bits), kernel.Verify)
		kernels := Kernels(bits)
		best := slices.IndexFunc(kernels, func(k kernel.Kernel[kernel.NewOperation]) bool { return k.Runs(isa.Host()) })
		if _, err := kernels[best].New(kernel.Decrypt); err != nil {
			t.Errorf("%d bits: %v", bits, err)
		}
	}
}

func TestWrongAnswersAreCaught(t *testing.T) {
	for name, operations := range map[string][]kernel.Operation{
		"signatures": {kernel.Sign, kernel.Verify, kernel.Encrypt},
		"ciphertext": {kernel.Decrypt},
	} {
		values := kernel.Must(fixedkey.Load("rsa", 512))
		values[name][9] ^= 1
		for _, op := range operations {
			if _, err := openPKCS1(kerneltest.Twin(t, Schemes()), values, op); err == nil {
				t.Errorf("%s opened with a wrong %s", op, name)
			}
		}
	}
}

func TestVerifyingTakesEverySignatureInTurn(t *testing.T) {
	for _, bits := range []int{512, 1024, 2048, 3072, 4096, 7680, 15360} {
		values, seen := kernel.Must(fixedkey.Load("rsa", bits)), map[string]bool{}
		s := kernel.Must(kerneltest.Twin(t, Schemes())(fixedKey(values, false)))
		once := kernel.Must(fixedkey.Verifying(func(message, signature []byte) error {
			seen[string(message)] = true
			return s.Verify(message, signature)
		}, messageSize, values.Signatures("signatures")))
		for range 64 {
			if err := once(); err != nil {
				t.Fatalf("%d bits: %v", bits, err)
			}
		}
		if len(seen) != 64 {
			t.Errorf("%d bits: %d different messages", bits, len(seen))
		}
	}
}

func TestUnknownSizes(t *testing.T) {
	for _, kernels := range [][]kernel.Kernel[kernel.NewOperation]{Kernels(1000), PSSKernels(512)} {
		if _, err := kerneltest.Twin(t, kernels)(kernel.Verify); err == nil {
			t.Error("a size with no answer opened")
		}
	}
}

func TestNoAllocation(t *testing.T) {
	for _, kernels := range [][]kernel.Kernel[kernel.NewOperation]{Kernels(1024), PSSKernels(2048)} {
		kerneltest.RequireNoAllocation(t, kernels, kernel.Sign, kernel.Verify)
	}
	kerneltest.RequireNoAllocation(t, Kernels(512), kernel.Encrypt, kernel.Decrypt)
}
