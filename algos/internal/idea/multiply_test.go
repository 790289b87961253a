package idea

import (
	"bytes"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// A fraction's error grows with x, and matters most where the product is next to a multiple of the modulus.
func TestEveryKeyAtItsHardestOperands(t *testing.T) {
	for key := uint64(1); key < modulus; key++ {
		inverse := reciprocal(key)
		for _, x := range []uint64{1, modulus - 2, modulus - 1, inverse, modulus - inverse} {
			if got, want := multiply(x&0xffff, fraction(key)), x*key%modulus&0xffff; got != want {
				t.Fatalf("%d times %d: got %d, want %d", x, key, got, want)
			}
		}
	}
}

// Each of a block's multiplications meets a zero once in 65,536 blocks, and may have its own code for it.
func TestZeroAtEveryMultiplication(t *testing.T) {
	key, iv, text := kerneltest.Random(1, 16), kerneltest.Random(2, 8), kerneltest.Random(3, 8<<20)
	kerneltest.Each(t, Cipher().CBC(), func(t *testing.T, k kernel.Kernel[kernel.NewCipher]) {
		got := make([]byte, len(text))
		k.New(key, iv, kernel.Encrypting).Crypt(got, text)
		k.New(key, iv, kernel.Decrypting).Crypt(got, got)
		if !bytes.Equal(got, text) {
			t.Fatal("the ciphertext does not decrypt to the plaintext")
		}
	})
}
