package ecdsa

import (
	"maps"
	"slices"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func TestKernels(t *testing.T) {
	for name := range signatures {
		t.Run(string(name), func(t *testing.T) { kerneltest.Operations(t, Kernels(name), kernel.Sign, kernel.Verify) })
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(signatures)) {
		b.Run(string(name), func(b *testing.B) { kerneltest.BenchOperations(b, Kernels(name), kernel.Sign, kernel.Verify) })
	}
}
