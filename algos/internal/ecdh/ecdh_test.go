package ecdh

import (
	"maps"
	"slices"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func TestKernels(t *testing.T) {
	for name := range secrets {
		t.Run(string(name), func(t *testing.T) { kerneltest.Operations(t, Kernels(name), kernel.Derive) })
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		b.Run(string(name), func(b *testing.B) { kerneltest.BenchOperations(b, Kernels(name), kernel.Derive) })
	}
}
