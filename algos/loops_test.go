package algos

import (
	"crypto/cipher"
	"testing"

	"sslspeed/algos/internal/kernel"
)

// tally counts what a kernel is really asked to do.
type tally struct{ operations, bytes int }

func (t *tally) add(operations int, data []byte) {
	t.operations += operations
	t.bytes += len(data)
}

type talliedHash struct {
	kernel.Hash
	*tally
}

func (h talliedHash) Absorb(part []byte) {
	h.add(0, part)
	h.Hash.Absorb(part)
}

func (h talliedHash) Finish(out, last []byte) {
	h.add(1, last)
	h.Hash.Finish(out, last)
}

type talliedCipher struct {
	kernel.Cipher
	*tally
}

func (c talliedCipher) Crypt(dst, src []byte) {
	c.add(1, src)
	c.Cipher.Crypt(dst, src)
}

type talliedGenerator struct {
	kernel.Generator
	*tally
}

func (g talliedGenerator) Generate(out []byte) {
	g.add(1, out)
	g.Generator.Generate(out)
}

// talliedAEAD counts a message only under a nonce that the one before did not have.
type talliedAEAD struct {
	cipher.AEAD
	*tally
	lastNonce *string
}

func (a talliedAEAD) count(nonce, text, associated []byte) {
	if string(nonce) != *a.lastNonce && len(associated) == 13 {
		a.add(1, text)
	}
	*a.lastNonce = string(nonce)
}

func (a talliedAEAD) Seal(dst, nonce, text, associated []byte) []byte {
	a.count(nonce, text, associated)
	return a.AEAD.Seal(dst, nonce, text, associated)
}

func (a talliedAEAD) Open(dst, nonce, sealed, associated []byte) ([]byte, error) {
	a.count(nonce, sealed[a.Overhead():], associated)
	return a.AEAD.Open(dst, nonce, sealed, associated)
}

func wrapped[F any](list kernels[F], wrap func(F) F) kernels[F] {
	return func() []kernel.Kernel[F] { return kernel.Map(list(), wrap) }
}

// tallied returns the algorithm with every kernel reporting to the tally.
func tallied(t *testing.T, a Algorithm, count *tally) Algorithm {
	e := *a.entry
	switch adapter := e.adapter.(type) {
	case digestAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewHash) kernel.NewHash {
			return func() kernel.Hash { return talliedHash{f(), count} }
		})
		e.adapter = adapter
	case macAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewMAC) kernel.NewMAC {
			return func(key []byte) kernel.Hash { return talliedHash{f(key), count} }
		})
		e.adapter = adapter
	case cipherAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewCipher) kernel.NewCipher {
			return func(key, iv []byte, d kernel.Direction) kernel.Cipher { return talliedCipher{f(key, iv, d), count} }
		})
		e.adapter = adapter
	case generatorAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewGenerator) kernel.NewGenerator {
			return func(seed []byte) kernel.Generator { return talliedGenerator{f(seed), count} }
		})
		e.adapter = adapter
	case aeadAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewAEAD) kernel.NewAEAD {
			return func(key []byte) cipher.AEAD { return talliedAEAD{f(key), count, new(string)} }
		})
		e.adapter = adapter
	case publicKeyAdapter:
		adapter.kernels = wrapped(adapter.kernels, func(f kernel.NewOperation) kernel.NewOperation {
			return func(op kernel.Operation) (func() error, error) {
				once, err := f(op)
				return func() error {
					count.add(1, nil)
					return once()
				}, err
			}
		})
		e.adapter = adapter
	default:
		t.Fatalf("%s has an adapter whose loop is not counted", a.ID())
	}
	return Algorithm{&e}
}

func TestEveryLoopDoesAllThatItCounts(t *testing.T) {
	const n, long = 7, 2*chunk + 48
	for _, c := range []struct {
		name        string
		size, calls int // calls to the kernel that count, for one operation
	}{
		{"sha256", 80, 1}, {"sha256", long, 1}, {"hmac-md5", 80, 1}, {"aes-128-cbc", 80, 1}, {"aes-128-ctr", long, 3},
		{"aes-128-xts", long, 1}, {"rand", 80, 1}, {"aes-128-gcm", 80, 1}, {"rsa512", 0, 1},
	} {
		var count tally
		a := tallied(t, find(t, c.name), &count)
		for _, op := range a.Operations() {
			opened, err := a.Open(t.Context(), op, make([]byte, c.size), Choice{})
			if err != nil {
				t.Fatal(err)
			}
			if err := opened.Loop(1); err != nil {
				t.Fatal(err)
			}
			count = tally{}
			err = opened.Loop(n)
			if want := (tally{n * c.calls, n * c.size}); err != nil || count != want {
				t.Errorf("%s %s over %d bytes did %+v, want %+v (%v)", c.name, op, c.size, count, want, err)
			}
		}
	}
}

func TestALoopRunsTheDirectionThatItNames(t *testing.T) {
	a, message := find(t, "aes-128-cbc"), pattern(5, 64)
	for _, op := range []Operation{Encrypt, Decrypt} {
		opened, err := a.Open(t.Context(), op, message, Choice{})
		if err != nil || opened.Loop(1) != nil {
			t.Fatal(err)
		}
	}
	if string(message) != string(pattern(5, 64)) {
		t.Error("the decrypting loop did not undo the encrypting one")
	}
}
