// Package fixedkey holds the keys that RSA, DSA and FFDH are timed with, and outside answers for them.
// The keys are public, and protect nothing.
//
// A key's .txt file has a name and a hexadecimal value to a line. Its .bin files hold signatures of 64
// messages, each after its length in two bytes. OpenSSL made them all: the keys with genrsa, gendsa and
// genpkey, and the answers with pkeyutl.
package fixedkey

import (
	"bytes"
	"embed"
	"encoding/hex"
	"fmt"
	"math/big"
	"strings"

	"golang.org/x/crypto/cryptobyte"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
	"sslspeed/algos/internal/secret"
)

//go:embed keys
var files embed.FS

// Values are the numbers of one key, and its answers, by name.
type Values map[string][]byte

var privateValues = map[string][]string{"rsa": {"d", "p", "q", "dp", "dq"}, "dsa": {"x"}, "ffdh": {"private"}}

// Load reads the key of one family and size.
func Load(family string, bits int) (Values, error) {
	text, err := files.ReadFile(fmt.Sprintf("keys/%s%d.txt", family, bits))
	if err != nil {
		return nil, fmt.Errorf("no fixed %s key of %d bits", family, bits)
	}
	values := Values{}
	for line := range strings.Lines(string(text)) {
		name, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
		if values[name], err = hex.DecodeString(digits); err != nil {
			return nil, fmt.Errorf("%s of the fixed %s%d key: %w", name, family, bits, err)
		}
	}
	for _, name := range privateValues[family] {
		secret.Mark(values[name][1:]) // the first byte gives the length, which is public
	}
	for _, name := range []string{"signatures", "pss"} {
		values[name], _ = files.ReadFile(fmt.Sprintf("keys/%s%d.%s.bin", family, bits, name)) // nil if the key has none
	}
	return values, nil
}

// Int returns a value as a number.
func (v Values) Int(name string) *big.Int { return new(big.Int).SetBytes(v[name]) }

// Signatures returns a list of signatures. The first is of Message.
func (v Values) Signatures(name string) (all [][]byte) {
	var signature cryptobyte.String
	for rest := cryptobyte.String(v[name]); rest.ReadUint16LengthPrefixed(&signature); {
		all = append(all, signature)
	}
	return all
}

// Message returns the n bytes that are signed or encrypted: 1, 2, 3 and so on. Each later message
// starts one higher.
func Message(n int) []byte {
	message := make([]byte, n)
	for i := range message {
		message[i] = byte(i + 1)
	}
	return message
}

// Expect passes on an operation's error, and otherwise compares its result with the answer.
func Expect(answer, result []byte, err error) error {
	if err == nil && !bytes.Equal(secret.RevealAll(result), answer) {
		return keyops.ErrAnswer
	}
	return err
}

// Verifying makes sure that verify accepts the first signature, and refuses it with one bit changed.
// The operation takes the signatures in turn, so that the processor cannot learn one's branches.
func Verifying(verify func(message, signature []byte) error, messageSize int, signatures [][]byte) (func() error, error) {
	messages, spoiled := Message(len(signatures)+messageSize), bytes.Clone(signatures[0])
	spoiled[len(spoiled)-1] ^= 1
	if verify(messages[:messageSize], spoiled) == nil {
		return nil, keyops.ErrAccepted
	}
	turn := -1
	next := func() error {
		turn = (turn + 1) % len(signatures)
		return verify(messages[turn:][:messageSize], signatures[turn])
	}
	return next, next()
}

// Randomized is the kernel.NewOperation of a signature that differs each time, and so has no answer to
// compare with. An outside signature proves the verifier, which then proves the signer.
func Randomized(
	op kernel.Operation, sign func(message []byte) ([]byte, error), verify func(message, signature []byte) error, messageSize int, outside [][]byte,
) (func() error, error) {
	verifying, err := Verifying(verify, messageSize, outside)
	if err != nil {
		return nil, err
	}
	switch op {
	case kernel.Verify:
		return verifying, nil
	case kernel.Sign:
		message := Message(messageSize)
		signature, err := sign(message)
		if err != nil {
			return nil, err
		}
		return func() error { _, err := sign(message); return err }, verify(message, bytes.Clone(signature))
	}
	return nil, keyops.Unsupported(op)
}

// Kernels turns the implementations of a scheme into kernels that open with one fixed key.
func Kernels[S any](family string, bits int, schemes []kernel.Kernel[S], open func(S, Values, kernel.Operation) (func() error, error)) []kernel.Kernel[kernel.NewOperation] {
	var kernels []kernel.Kernel[kernel.NewOperation]
	for _, k := range schemes {
		newOperation := func(op kernel.Operation) (func() error, error) {
			values, err := Load(family, bits)
			if err != nil {
				return nil, err
			}
			return open(k.New, values, op)
		}
		kernels = append(kernels, kernel.Kernel[kernel.NewOperation]{Name: k.Name, Origin: k.Origin, Needs: k.Needs, New: newOperation})
	}
	return kernels
}
