package sm2

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func TestKernels(t *testing.T) { kerneltest.Operations(t, Kernels(), kernel.Sign, kernel.Verify) }

func BenchmarkKernels(b *testing.B) {
	kerneltest.BenchOperations(b, Kernels(), kernel.Sign, kernel.Verify)
}
