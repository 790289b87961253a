package rsa

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"sslspeed/algos/internal/fixedkey"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/keyops"
)

func smallKey() Key { return fixedKey(kernel.Must(fixedkey.Load("rsa", 512)), true) }

// raw raises a block to an exponent with math/big, to make what our padding never would.
func raw(key Key, exponent *big.Int, block []byte) []byte {
	x := new(big.Int).SetBytes(block)
	return x.Exp(x, exponent, key.N).FillBytes(make([]byte, (key.N.BitLen()+7)/8))
}

// keyOf makes a key with e = 3 from primes of these lengths, each just under a power of two.
func keyOf(primeBits ...uint) Key {
	one, three := big.NewInt(1), big.NewInt(3)
	key, totient := Key{N: big.NewInt(1), E: three}, big.NewInt(1)
	for _, bits := range primeBits {
		p := new(big.Int).Lsh(one, bits)
		for !p.ProbablyPrime(0) || new(big.Int).Mod(p, three).Int64() != 2 {
			p.Sub(p, one)
		}
		order := new(big.Int).Sub(p, one)
		key.Primes = append(key.Primes, Prime{p, new(big.Int).ModInverse(three, order)})
		key.N.Mul(key.N, p)
		totient.Mul(totient, order)
	}
	key.D = new(big.Int).ModInverse(three, totient)
	return key
}

func TestOddKeysAgreeWithTheStandardLibrary(t *testing.T) {
	for _, key := range []Key{keyOf(300, 301), keyOf(100, 500), keyOf(460, 521), keyOf(200, 201, 202, 6)} {
		reference, message, pss := kernel.Must(newStandard(key)), kerneltest.Random(1, 32), sha256PSS()
		kerneltest.Each(t, Schemes(), func(t *testing.T, k kernel.Kernel[NewScheme]) {
			s := kernel.Must(k.New(key))
			if !bytes.Equal(kernel.Must(s.Sign(message)), kernel.Must(reference.Sign(message))) {
				t.Errorf("%d bits: the signatures differ", key.N.BitLen())
			}
			for _, two := range [][2]Scheme{{s, reference}, {reference, s}} {
				for range 4 {
					if err := two[1].VerifyPSS(pss, message, bytes.Clone(kernel.Must(two[0].SignPSS(pss, message)))); err != nil {
						t.Errorf("%d bits: PSS: %v", key.N.BitLen(), err)
					}
					if got, err := two[1].Decrypt(kernel.Must(two[0].Encrypt(message))); !bytes.Equal(got, message) {
						t.Errorf("%d bits: decrypted %x, %v", key.N.BitLen(), got, err)
					}
				}
			}
		})
	}
}

func TestBlindingChangesEveryTime(t *testing.T) {
	key := smallKey()
	s, message := kernel.Must(kerneltest.Twin(t, Schemes())(key)).(*padded), []byte("message")
	want, seen, renewals := bytes.Clone(kernel.Must(s.Sign(message))), map[uint]bool{}, 0
	for range 3 * blindingUses {
		squared := s.n.Nat()
		s.n.Mul(squared, s.private.blind, s.private.blind)
		if !bytes.Equal(kernel.Must(s.Sign(message)), want) {
			t.Fatal("the signature changed")
		}
		seen[s.private.blinded[0]] = true
		if !squared.Equal(s.private.blind) {
			renewals++
		}
	}
	if len(seen) != 3*blindingUses || renewals != 3 {
		t.Errorf("%d different inputs and %d new random numbers in %d uses", len(seen), renewals, 3*blindingUses)
	}
}

func TestAFaultyResultIsWithheld(t *testing.T) {
	key := smallKey()
	key.Primes[1].Exponent.Add(key.Primes[1].Exponent, big.NewInt(2))
	s := kernel.Must(kerneltest.Twin(t, Schemes())(key))
	if signature, err := s.Sign([]byte("message")); signature != nil || !errors.Is(err, errInconsistent) {
		t.Errorf("got %x, %v", signature, err)
	}
}

func TestBadKeysAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Key){
		"even modulus":     func(k *Key) { k.N.SetBit(k.N, 0, 0); k.Primes = nil },
		"negative modulus": func(k *Key) { k.N.Neg(k.N); k.Primes = nil },
		"long modulus":     func(k *Key) { k.N.SetBit(k.N, MaxBits, 1); k.Primes = nil },
		"e = 1":            func(k *Key) { k.E.SetInt64(1) },
		"even e":           func(k *Key) { k.E.SetInt64(4) },
		"e = n":            func(k *Key) { k.E = k.N },
		"one prime":        func(k *Key) { k.Primes = []Prime{{k.N, k.D}} },
		"many primes":      func(k *Key) { *k = keyOf(10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26) },
		"other primes":     func(k *Key) { k.Primes[0] = k.Primes[1] },
		"equal primes":     func(k *Key) { k.Primes[0] = k.Primes[1]; k.N.Mul(k.Primes[0].P, k.Primes[0].P) },
		"long exponent":    func(k *Key) { k.Primes[0].Exponent = k.D },
	} {
		key := smallKey()
		spoil(&key)
		for _, k := range []NewScheme{kerneltest.Twin(t, Schemes()), newStandard} {
			if _, err := k(key); err == nil {
				t.Errorf("%s: accepted", name)
			}
		}
	}
}

func TestEveryPartOfABlockIsChecked(t *testing.T) {
	key, digest, pss := keyOf(300, 301), kerneltest.Random(1, 32), sha256PSS()
	s := kernel.Must(kerneltest.Twin(t, Schemes())(key))
	verifiers := map[string]func([]byte) error{
		string(kernel.Must(s.Sign(digest))):         func(signature []byte) error { return s.Verify(digest, signature) },
		string(kernel.Must(s.SignPSS(pss, digest))): func(signature []byte) error { return s.VerifyPSS(pss, digest, signature) },
	}
	for text, verify := range verifiers {
		good := []byte(text)
		beyond := new(big.Int).Add(new(big.Int).SetBytes(good), key.N).FillBytes(make([]byte, len(good)))
		bad := [][]byte{nil, good[1:], append([]byte{0}, good...), beyond}
		for i := range good {
			block := raw(key, key.E, good)
			block[i] ^= 1
			bad = append(bad, raw(key, key.D, block))
		}
		for i, signature := range bad {
			if err := verify(signature); !errors.Is(err, ErrMismatch) {
				t.Errorf("case %d: %v", i, err)
			}
		}
	}
}

func TestDecryptionChecksThePadding(t *testing.T) {
	key := smallKey()
	s := kernel.Must(kerneltest.Twin(t, Schemes())(key))
	for _, c := range []struct {
		start   string
		padding int
		want    int // the message's length, or -1 if a substitute is due
	}{{"\x00\x02", 8, 53}, {"\x00\x02", 61, 0}, {"\x00\x02", 7, -1}, {"\x00\x02", 62, -1}, {"\x00\x01", 8, -1}, {"\x01\x02", 8, -1}} {
		block := slices.Concat([]byte(c.start), bytes.Repeat([]byte{7}, c.padding), make([]byte, 62-c.padding))
		ciphertext := raw(key, key.E, block)
		want, start := newRejection(key).substitute(ciphertext)
		if c.want >= 0 {
			want, start = block, len(block)-c.want
		}
		if message, err := s.Decrypt(ciphertext); err != nil || !bytes.Equal(message, want[start:]) {
			t.Errorf("%x: got %x, %v", block, message, err)
		}
	}
}

// Each answer is the SHA-256 of what OpenSSL 4.0.1 makes of 16 ciphertexts, as lines of hexadecimal.
func TestImplicitRejection(t *testing.T) {
	for bits, answer := range map[int]keyops.Answer{
		512:  "9272109e73ed520dd1aaaa6da90df41389662d9e06d059d29ea5934976780c94",
		2048: "06cbd132c25775dedf372686b6274f49db41bd62af6c7cd601b7163d974097fe",
		3072: "43e503ae8b55121439325698e5824bf69b98a120fc912d47f3d8ffeec086fa48",
	} {
		key := fixedKey(kernel.Must(fixedkey.Load("rsa", bits)), true)
		kerneltest.Each(t, Schemes(), func(t *testing.T, k kernel.Kernel[NewScheme]) {
			var lines []byte
			s := kernel.Must(k.New(key))
			for i := range byte(16) {
				lines = fmt.Appendf(lines, "%x\n", kernel.Must(s.Decrypt(bytes.Repeat([]byte{i}, bits/8))))
			}
			if err := answer.Check(lines); err != nil {
				t.Errorf("%d bits: %v", bits, err)
			}
			for _, outOfRange := range [][]byte{nil, key.N.Bytes(), make([]byte, bits/8+1)} {
				if _, err := s.Decrypt(outOfRange); !errors.Is(err, errDecryption) {
					t.Errorf("%x: %v", outOfRange, err)
				}
			}
		})
	}
}
