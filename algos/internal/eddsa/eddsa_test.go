package eddsa

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func TestEd25519(t *testing.T) {
	kerneltest.Operations(t, Ed25519Kernels(), kernel.Sign, kernel.Verify)
}

func BenchmarkEd25519(b *testing.B) {
	kerneltest.BenchOperations(b, Ed25519Kernels(), kernel.Sign, kernel.Verify)
}

func TestEd448(t *testing.T) { kerneltest.Operations(t, Ed448Kernels(), kernel.Sign, kernel.Verify) }

func BenchmarkEd448(b *testing.B) {
	kerneltest.BenchOperations(b, Ed448Kernels(), kernel.Sign, kernel.Verify)
}

func TestNoAllocation(t *testing.T) {
	kerneltest.RequireNoAllocation(t, Ed25519Kernels(), kernel.Sign, kernel.Verify)
	kerneltest.RequireNoAllocation(t, Ed448Kernels(), kernel.Sign, kernel.Verify)
}
