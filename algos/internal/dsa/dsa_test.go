package dsa

import (
	"bytes"
	"encoding/asn1"
	"errors"
	"math/big"
	"testing"

	"sslspeed/algos/internal/fixedkey"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

type pair struct{ R, S *big.Int }

func smallKey() Key { return fixedKey(kernel.Must(fixedkey.Load("dsa", 512))) }

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	key := smallKey()
	reference := kernel.Must(newStandard(key))
	key.Y = nil
	kerneltest.Each(t, Schemes(), func(t *testing.T, k kernel.Kernel[NewScheme]) {
		s, seen := kernel.Must(k.New(key)), map[string]bool{}
		for i := range 120 {
			digest := [][]byte{kerneltest.Random(i, i%65), bytes.Repeat([]byte{0xff}, 20), make([]byte, 20)}[i%3]
			ours := kernel.Must(s.Sign(digest))
			if err := errors.Join(reference.Verify(digest, ours), s.Verify(digest, kernel.Must(reference.Sign(digest)))); err != nil {
				t.Fatalf("digest %x, signature %x: %v", digest, ours, err)
			}
			r, _, _ := decode(ours)
			if seen[string(r)] {
				t.Fatal("a nonce was used twice")
			}
			seen[string(r)] = true
		}
	})
}

func TestEncodingIsDER(t *testing.T) {
	for _, number := range [][]byte{{1}, {0x80}, {0, 0, 0x7f}, {0, 0x80, 0}, bytes.Repeat([]byte{0xff}, 32)} {
		x := new(big.Int).SetBytes(number)
		if got, want := encode(nil, number, number), kernel.Must(asn1.Marshal(pair{x, x})); !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	}
}

func TestBadSignaturesAreRefused(t *testing.T) {
	key, digest := smallKey(), fixedkey.Message(20)
	kerneltest.Each(t, Schemes(), func(t *testing.T, k kernel.Kernel[NewScheme]) {
		s := kernel.Must(k.New(key))
		good := bytes.Clone(kernel.Must(s.Sign(digest)))
		var p pair
		kernel.Must(asn1.Unmarshal(good, &p))
		bad := [][]byte{nil, good[:len(good)-1], append(bytes.Clone(good), 0)}
		for _, change := range []func(z, x, y *big.Int) *big.Int{(*big.Int).Add, (*big.Int).Sub, (*big.Int).Mul, (*big.Int).Quo} {
			for _, changed := range []pair{{change(new(big.Int), p.R, key.Q), p.S}, {p.R, change(new(big.Int), p.S, key.Q)}} {
				bad = append(bad, kernel.Must(asn1.Marshal(changed)))
			}
		}
		for _, signature := range bad {
			if err := s.Verify(digest, signature); !errors.Is(err, ErrMismatch) {
				t.Errorf("%x: %v", signature, err)
			}
		}
		if err := s.Verify(digest[1:], good); !errors.Is(err, ErrMismatch) {
			t.Errorf("another digest: %v", err)
		}
	})
}

func TestBadKeysAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Key){
		"long p":     func(k *Key) { k.P.SetBit(k.P, maxBits, 1) },
		"even p":     func(k *Key) { k.P.Add(k.P, k.Q) },
		"other q":    func(k *Key) { k.Q.Add(k.Q, big.NewInt(2)) },
		"short q":    func(k *Key) { k.Q.SetInt64(3) },
		"negative q": func(k *Key) { k.Q.Neg(k.Q) },
		"g = 1":      func(k *Key) { k.G.SetInt64(1) },
		"y = p":      func(k *Key) { k.Y = k.P },
		"x = 0":      func(k *Key) { k.X.SetInt64(0) },
		"x = q":      func(k *Key) { k.X = k.Q },
	} {
		key := smallKey()
		spoil(&key)
		for _, k := range Schemes() {
			if _, err := k.New(key); err == nil {
				t.Errorf("%s: %s accepted it", name, k.Name)
			}
		}
	}
}

func TestNoAllocation(t *testing.T) {
	kerneltest.RequireNoAllocation(t, Kernels(1024), kernel.Sign, kernel.Verify)
}
