package algos

import (
	"bytes"
	"context"
	"fmt"

	"sslspeed/algos/internal/kernel"
)

type cipherAdapter struct {
	kernels[kernel.NewCipher]
	keySize, ivSize int
	blockSize       int  // 1 for a stream
	dataUnits       bool // XTS, where a message is one unit that cannot be cut up
}

// IEEE 1619 bounds a data unit at one block and at 2^20.
const leastDataUnit, greatestDataUnit = 16, 16 << 20

func (c cipherAdapter) takes(size int) error {
	switch {
	case size%c.blockSize != 0:
		return fmt.Errorf("takes multiples of %d bytes, not %d", c.blockSize, size)
	case c.dataUnits && (size < leastDataUnit || size > greatestDataUnit):
		return fmt.Errorf("takes from %d bytes to %d MiB, not %d bytes", leastDataUnit, greatestDataUnit>>20, size)
	}
	return nil
}

func (c cipherAdapter) keyed(index int, direction kernel.Direction) kernel.Cipher {
	return c.at(index)(pattern(keyOffset, c.keySize), pattern(ivOffset, c.ivSize), direction)
}

func (c cipherAdapter) check(id ID, index int) error {
	encrypter, decrypter := c.keyed(index, kernel.Encrypting), c.keyed(index, kernel.Decrypting)
	var outputs []byte
	for _, text := range answerTexts(c.blockSize) {
		buffer := bytes.Clone(text)
		encrypter.Crypt(buffer, buffer)
		outputs = append(outputs, buffer...)
		decrypter.Crypt(buffer, buffer)
		if !bytes.Equal(buffer, text) {
			return errWrongAnswer
		}
	}
	return checkAnswer(id, outputs)
}

func (c cipherAdapter) open(ctx context.Context, id ID, index int, op Operation, message []byte) (loop, error) {
	if err := c.check(id, index); err != nil {
		return nil, err
	}
	keyed := c.keyed(index, op == Decrypt)
	if len(message) > chunk && !c.dataUnits {
		crypt := func(part []byte) { keyed.Crypt(part, part) }
		return chunkedLoop(ctx, message, crypt, crypt), nil
	}
	return func(n int) error {
		for range n {
			keyed.Crypt(message, message)
		}
		return nil
	}, nil
}

type generatorAdapter struct {
	kernels[kernel.NewGenerator]
	anySize
	seedSize int
}

func (g generatorAdapter) open(_ context.Context, id ID, index int, _ Operation, message []byte) (loop, error) {
	generator := g.at(index)(pattern(keyOffset, g.seedSize))
	var outputs []byte
	for _, out := range answerTexts(1) {
		generator.Generate(out)
		outputs = append(outputs, out...)
	}
	return func(n int) error {
		for range n {
			generator.Generate(message)
		}
		return nil
	}, checkAnswer(id, outputs)
}
