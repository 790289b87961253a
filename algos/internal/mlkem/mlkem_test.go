package mlkem

import (
	"bytes"
	"strconv"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sha3"
)

var levels = []int{512, 768, 1024}

func TestKernels(t *testing.T) {
	for _, level := range levels {
		t.Run(strconv.Itoa(level), func(t *testing.T) {
			kerneltest.Operations(t, Kernels(level), kernel.Keygen, kernel.Encaps, kernel.Decaps)
			kerneltest.RequireNoAllocation(t, Kernels(level), kernel.Keygen, kernel.Encaps, kernel.Decaps)
		})
	}
}

// Enough keys that some entries of the matrix need a fourth block, as one in 120 does.
func TestAgreesWithCircl(t *testing.T) {
	kerneltest.Each(t, sha3.Levels(), func(t *testing.T, k kernel.Kernel[isa.Set]) {
		for _, level := range levels {
			ours, theirs := New(level, k.New), newCircl(level)
			for i := range 60 {
				seed, coins := kerneltest.Random(i, SeedSize), kerneltest.Random(level+i, CoinsSize)
				if !bytes.Equal(ours.Generate(seed), theirs.Generate(seed)) || !bytes.Equal(ours.private, kernel.Must(theirs.private.MarshalBinary())) {
					t.Fatalf("ML-KEM-%d: key %d differs", level, i)
				}
				want, ciphertext, _ := theirs.Encapsulate(coins)
				if secret, got, _ := ours.Encapsulate(coins); !bytes.Equal(secret, want) || !bytes.Equal(got, ciphertext) {
					t.Fatalf("ML-KEM-%d: encapsulation %d differs", level, i)
				}
				flipped := bytes.Clone(ciphertext)
				flipped[(len(flipped)-1)*i/59] ^= 1
				for _, c := range [][]byte{ciphertext, flipped, kerneltest.Random(i, len(ciphertext))} {
					if !bytes.Equal(kernel.Must(ours.Decapsulate(c)), kernel.Must(theirs.Decapsulate(c))) {
						t.Fatalf("ML-KEM-%d: decapsulation %d differs", level, i)
					}
				}
			}
			if _, err := ours.Decapsulate(make([]byte, len(ours.ciphertext)-1)); err == nil {
				t.Errorf("ML-KEM-%d took a short ciphertext", level)
			}
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	for _, level := range levels {
		b.Run(strconv.Itoa(level), func(b *testing.B) {
			kerneltest.BenchOperations(b, Kernels(level), kernel.Keygen, kernel.Encaps, kernel.Decaps)
		})
	}
}
