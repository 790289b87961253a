package xdh

import (
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func TestX25519(t *testing.T) { kerneltest.Operations(t, X25519Kernels(), kernel.Derive) }

func BenchmarkX25519(b *testing.B) { kerneltest.BenchOperations(b, X25519Kernels(), kernel.Derive) }

func TestX448(t *testing.T) { kerneltest.Operations(t, X448Kernels(), kernel.Derive) }

func BenchmarkX448(b *testing.B) { kerneltest.BenchOperations(b, X448Kernels(), kernel.Derive) }

func TestNoAllocation(t *testing.T) {
	kerneltest.RequireNoAllocation(t, X25519Kernels(), kernel.Derive)
	kerneltest.RequireNoAllocation(t, X448Kernels(), kernel.Derive)
}
