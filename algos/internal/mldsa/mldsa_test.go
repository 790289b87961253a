package mldsa

import (
	"bytes"
	"strconv"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sha3"
)

var levels = []int{44, 65, 87}

func TestKernels(t *testing.T) {
	for _, level := range levels {
		t.Run(strconv.Itoa(level), func(t *testing.T) {
			kerneltest.Operations(t, Kernels(level), kernel.Keygen, kernel.Sign, kernel.Verify)
			kerneltest.RequireNoAllocation(t, Kernels(level), kernel.Keygen, kernel.Sign, kernel.Verify)
		})
	}
}

func eachLevel(t *testing.T, test func(t *testing.T, level int, features isa.Set)) {
	kerneltest.Each(t, sha3.Levels(), func(t *testing.T, k kernel.Kernel[isa.Set]) {
		for _, level := range levels {
			t.Run(strconv.Itoa(level), func(t *testing.T) { test(t, level, k.New) })
		}
	})
}

func TestAgreesWithCircl(t *testing.T) {
	eachLevel(t, func(t *testing.T, level int, features isa.Set) {
		scheme, _ := circlScheme(level)
		g, keys := newGenerator(level, features), 40
		if testing.Short() {
			keys = 4
		}
		for i := range keys {
			seed, message := kerneltest.Random(i, seedSize), kerneltest.Random(level, 7*i)
			public, private := g.generate(seed)
			theirPublic, theirPrivate := scheme.DeriveKey(seed)
			if !bytes.Equal(public, kernel.Must(theirPublic.MarshalBinary())) || !bytes.Equal(private, kernel.Must(theirPrivate.MarshalBinary())) {
				t.Fatalf("key %d differs", i)
			}
			s, v := newSigner(level, features, private), kernel.Must(newVerifier(level, features, public))
			if !bytes.Equal(s.sign(message, make([]byte, seedSize)), scheme.Sign(theirPrivate, message, nil)) {
				t.Fatalf("deterministic signature %d differs", i)
			}
			if signature := s.sign(message, seed); !v.verify(message, signature) || !scheme.Verify(theirPublic, message, signature, nil) {
				t.Fatalf("randomised signature %d was rejected", i)
			}
		}
	})
}

func TestVerifierRejects(t *testing.T) {
	eachLevel(t, func(t *testing.T, level int, features isa.Set) {
		public, private := newGenerator(level, features).generate(kerneltest.Random(0, seedSize))
		if _, err := newVerifier(level, features, public[1:]); err == nil {
			t.Error("a short public key")
		}
		s, v, message := newSigner(level, features, private), kernel.Must(newVerifier(level, features, public)), []byte("abc")
		good, page := bytes.Clone(s.sign(message, make([]byte, seedSize))), kerneltest.Guarded(t, s.signatureSize())
		signature := page[len(page)-len(good):]
		commitment, responses, hints := s.signatureParts(signature)
		copy(signature, good)
		if !v.verify(message, signature) || v.verify(message, signature[1:]) || v.verify(message[1:], signature) {
			t.Fatal("the wrong verdict on a signature, a short one or another message")
		}
		for name, spoil := range map[string]func(){
			"another commitment":     func() { commitment[len(commitment)-1] ^= 1 },
			"another response":       func() { responses[100] ^= 1 },
			"hints out of order":     func() { hints[0], hints[1] = hints[1], hints[0] },
			"a hint past the last":   func() { hints[s.omega-1]++ },
			"too many hints":         func() { hints[len(hints)-1] = 255 },
			"a row that ends before": func() { hints[len(hints)-1] = 0 },
		} {
			copy(signature, good)
			spoil()
			if v.verify(message, signature) {
				t.Errorf("accepted %s", name)
			}
		}

		// To a verifier with a larger β, the signature is right in all but the size of z.
		copy(signature, good)
		v.eta = v.gamma1 / 2 / int32(v.tau)
		if v.verify(message, signature) {
			t.Error("accepted a response beyond the bound")
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	for _, level := range levels {
		b.Run(strconv.Itoa(level), func(b *testing.B) {
			kerneltest.BenchOperations(b, Kernels(level), kernel.Keygen, kernel.Sign, kernel.Verify)
		})
	}
}
