package kerneltest

import (
	"bytes"
	"testing"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

// BlockCipher tests both parts of a block cipher, with outside answers for CBC. Those reach a cipher's Blocks
// only in decryption, so each kernel's ECB must also undo itself, under many keys.
func BlockCipher(t *testing.T, c block.Cipher, answers ...CipherAnswer) {
	t.Helper()
	Ciphers(t, c.CBC(), Lengths{Step: c.Size}, answers...)
	Each(t, c.ECB(), func(t *testing.T, k kernel.Kernel[kernel.NewCipher]) {
		for seed := range 24 {
			key, plaintext := Random(seed, len(answers[0].Key)/2), Random(-seed, (1+seed*seed)*c.Size)
			if seed == 23 {
				clear(key)
			}
			got := bytes.Clone(plaintext)
			k.New(key, nil, kernel.Encrypting).Crypt(got, got)
			c.Blocks(key, kernel.Decrypting).Crypt(got, got)
			if !bytes.Equal(got, plaintext) {
				t.Fatalf("key %x: the portable kernel does not undo ECB over %d bytes", key, len(got))
			}
		}
	})
}
