package kerneltest

import (
	"bytes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"sslspeed/algos/internal/kernel"
)

// AEADAnswer is an outside answer, all in hex. Sealed is the ciphertext and then the tag.
type AEADAnswer struct{ Key, Nonce, Associated, Plaintext, Sealed string }

// AEADs tests every kernel of an AEAD, with a key as long as the first answer's.
func AEADs(t *testing.T, kernels []kernel.Kernel[kernel.NewAEAD], answers ...AEADAnswer) {
	t.Helper()
	twin := Twin(t, kernels)
	Each(t, kernels, func(t *testing.T, k kernel.Kernel[kernel.NewAEAD]) {
		for _, a := range answers {
			got := k.New(Hex(a.Key)).Seal(nil, Hex(a.Nonce), Hex(a.Plaintext), Hex(a.Associated))
			if !bytes.Equal(got, Hex(a.Sealed)) {
				t.Fatalf("key %s: got %x, want %s", a.Key, got, a.Sealed)
			}
		}
		key := Random(1, len(answers[0].Key)/2)
		testAEAD(t, k.Origin, k.New(key), twin(key))
	})
}

// AEADSweep tests every kernel against an outside answer for many messages: short texts with every kind of
// associated data, and some longer than a call of assembly takes. It judges the code that a kernel
// shares with its twin. The answer is the first 8 bytes of SHA-256 over the sealed messages, in hex.
func AEADSweep(t *testing.T, kernels []kernel.Kernel[kernel.NewAEAD], keySize int, answer string) {
	t.Helper()
	var sizes [][2]int // of the text and the associated data
	for n := range 70 {
		sizes = append(sizes, [2]int{n, n * 7 % 50})
	}
	sizes = append(sizes, [2]int{1, 0xfeff}, [2]int{2, 0xff00}, [2]int{1<<20 + 300, 1<<20 + 21})
	counting := make([]byte, 1<<20+300)
	for i := range counting {
		counting[i] = byte(i % 251)
	}
	Each(t, kernels, func(t *testing.T, k kernel.Kernel[kernel.NewAEAD]) {
		aead, sum := k.New(counting[:keySize]), sha256.New()
		for _, size := range sizes {
			nonce, text, associated := counting[size[0]%64:][:aead.NonceSize()], counting[:size[0]], counting[:size[1]]
			sealed := aead.Seal(nil, nonce, text, associated)
			sum.Write(sealed)
			if opened, err := aead.Open(sealed[:0], nonce, sealed, associated); err != nil || !bytes.Equal(opened, text) {
				t.Fatalf("sizes %d: Open gave another text, or %v", size, err)
			}
		}
		if got := hex.EncodeToString(sum.Sum(nil)[:8]); got != answer {
			t.Errorf("got %s, want %s", got, answer)
		}
	})
}

func testAEAD(t *testing.T, origin kernel.Origin, aead, twin cipher.AEAD) {
	in, out, extra, nonces := newArena(t), newArena(t), newArena(t), newArena(t)
	for _, n := range lengths(0, 1) {
		text, nonce, associated := Random(n, n), Random(n+1, aead.NonceSize()), Random(n+2, n*13%300)
		want := twin.Seal(nil, nonce, text, associated)
		for placement := range placements {
			nonce, associated := nonces.place(nonce, placement), extra.place(associated, placement)
			room := out.place(make([]byte, len(want)), placement)
			sealed := aead.Seal(room[:0], nonce, in.place(text, placement), associated)
			if !bytes.Equal(sealed, want) {
				t.Fatalf("%d bytes, placement %d: Seal differs from the portable kernel", n, placement)
			}
			opened, err := aead.Open(in.place(make([]byte, n), placement)[:0], nonce, sealed, associated)
			if err != nil || !bytes.Equal(opened, text) {
				t.Fatalf("%d bytes, placement %d: Open gave another text, or %v", n, placement, err)
			}
			if opened, err = aead.Open(sealed[:0], nonce, sealed, associated); err != nil || !bytes.Equal(opened, text) {
				t.Fatalf("%d bytes in place, placement %d: Open gave another text, or %v", n, placement, err)
			}
			if !bytes.Equal(aead.Seal(opened[:0], nonce, opened, associated), want) {
				t.Fatalf("%d bytes in place, placement %d: Seal differs from the portable kernel", n, placement)
			}
		}
		want[n*31%len(want)] ^= 1 << (n % 8)
		if _, err := aead.Open(nil, nonce, want, associated); err == nil {
			t.Fatalf("%d bytes: Open took a forged message", n)
		}
	}
	nonce, room := Random(0, aead.NonceSize()), make([]byte, 400)
	requireNoAllocation(t, origin, func() {
		if _, err := aead.Open(room[:0], nonce, aead.Seal(room[:0], nonce, room[:300], nonce), nonce); err != nil {
			t.Error(err)
		}
	})
}
