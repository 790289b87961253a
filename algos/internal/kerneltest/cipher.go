package kerneltest

import (
	"bytes"
	"testing"

	"sslspeed/algos/internal/kernel"
)

// CipherAnswer is an outside answer, all in hex.
type CipherAnswer struct{ Key, IV, Plaintext, Ciphertext string }

// Lengths describes the lengths that a cipher takes.
type Lengths struct {
	Least, Step int
}

// Ciphers tests every kernel of a cipher in both directions, with keys and IVs as long as the first answer's.
func Ciphers(t *testing.T, kernels []kernel.Kernel[kernel.NewCipher], takes Lengths, answers ...CipherAnswer) {
	t.Helper()
	twin := Twin(t, kernels)
	Each(t, kernels, func(t *testing.T, k kernel.Kernel[kernel.NewCipher]) {
		for _, a := range answers {
			for direction, texts := range map[kernel.Direction][2]string{
				kernel.Encrypting: {a.Plaintext, a.Ciphertext},
				kernel.Decrypting: {a.Ciphertext, a.Plaintext},
			} {
				got := Hex(texts[0])
				k.New(Hex(a.Key), Hex(a.IV), direction).Crypt(got, got)
				if !bytes.Equal(got, Hex(texts[1])) {
					t.Fatalf("key %s, decrypting %v: got %x, want %s", a.Key, direction, got, texts[1])
				}
			}
		}
		for seed, direction := range []kernel.Direction{kernel.Encrypting, kernel.Decrypting} {
			key, iv := Random(seed+1, len(answers[0].Key)/2), Random(seed+3, len(answers[0].IV)/2)
			testCipher(t, k.Origin, k.New(key, iv, direction), twin(key, iv, direction), takes)
		}
	})
}

// testCipher runs one long stream through both, so that it also tests what carries over between calls.
func testCipher(t *testing.T, origin kernel.Origin, c, twin kernel.Cipher, takes Lengths) {
	in, out := newArena(t), newArena(t)
	for _, n := range lengths(takes.Least, takes.Step) {
		text, want := Random(n, n), make([]byte, n)
		for placement := range placements {
			src, dst := in.place(text, placement), out.place(want, placement)
			twin.Crypt(want, text)
			c.Crypt(dst, src)
			if !bytes.Equal(dst, want) || !bytes.Equal(src, text) {
				t.Fatalf("%d bytes, placement %d: differs from the portable kernel, or the source changed", n, placement)
			}
			twin.Crypt(want, text)
			c.Crypt(src, src)
			if !bytes.Equal(src, want) {
				t.Fatalf("%d bytes in place, placement %d: differs from the portable kernel", n, placement)
			}
		}
	}
	text := Random(0, 320)
	requireNoAllocation(t, origin, func() { c.Crypt(text, text) })
}
