package keyops

import (
	"bytes"
	"crypto/rand"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/secret"
)

// KEM is a key encapsulation mechanism with one key pair, and its randomness as arguments. What a
// method returns need only last until the next call.
type KEM interface {
	// Generate replaces the key pair, and returns the public key's encoding.
	Generate(seed []byte) (public []byte)
	Encapsulate(coins []byte) (secret, ciphertext []byte, err error)
	Decapsulate(ciphertext []byte) (secret []byte, err error)
}

// OpenKEM checks the answer, which covers the public key, the ciphertext and the shared secret that
// come of Key as the seed and Message as the coins.
func OpenKEM(op kernel.Operation, scheme KEM, seedSize, coinsSize int, answer Answer) (func() error, error) {
	seed, coins := Key.Bytes(seedSize), Message.Bytes(coinsSize)
	public := bytes.Clone(scheme.Generate(seed))
	shared, ciphertext, err := scheme.Encapsulate(coins)
	if err != nil {
		return nil, err
	}
	if err := answer.Check(public, ciphertext, shared); err != nil {
		return nil, err
	}
	switch op {
	case kernel.Keygen:
		return func() error {
			_, err := rand.Read(seed)
			secret.RevealAll(scheme.Generate(seed))
			return err
		}, nil
	case kernel.Encaps:
		return func() error {
			if _, err := rand.Read(coins); err != nil {
				return err
			}
			_, ciphertext, err := scheme.Encapsulate(coins)
			secret.RevealAll(ciphertext)
			return err
		}, nil
	case kernel.Decaps:
		ciphertext = bytes.Clone(ciphertext)
		once := Yielding(bytes.Clone(shared), func() ([]byte, error) { return scheme.Decapsulate(ciphertext) })
		return once, once()
	default:
		return nil, Unsupported(op)
	}
}
