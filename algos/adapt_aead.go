package algos

import (
	"bytes"
	"context"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"sslspeed/algos/internal/kernel"
)

const (
	nonceSize      = 12
	associatedSize = 13 // a TLS record's header
	// sealedMessages is how many messages decryption goes round, so that no nonce follows itself.
	sealedMessages = 2
)

type aeadAdapter struct {
	kernels[kernel.NewAEAD]
	anySize
	keySize int
}

func (a aeadAdapter) open(_ context.Context, id ID, index int, op Operation, message []byte) (loop, error) {
	aead := a.at(index)(pattern(keyOffset, a.keySize))
	if err := checkAEAD(id, aead); err != nil {
		return nil, err
	}
	if op == Decrypt {
		return openLoop(aead, message), nil
	}
	return sealLoop(aead, slices.Grow(message, Headroom)), nil
}

func checkAEAD(id ID, aead cipher.AEAD) error {
	nonce, associated := pattern(ivOffset, nonceSize), pattern(associatedOffset, associatedSize)
	var outputs []byte
	for _, text := range answerTexts(1) {
		sealed := aead.Seal(nil, nonce, text, associated)
		outputs = append(outputs, sealed...)
		if opened, err := aead.Open(nil, nonce, sealed, associated); err != nil || !bytes.Equal(opened, text) {
			return errWrongAnswer
		}
		sealed[0] ^= 1
		if _, err := aead.Open(nil, nonce, sealed, associated); err == nil {
			return errors.New("took a forged message")
		}
	}
	return checkAnswer(id, outputs)
}

func sealLoop(aead cipher.AEAD, message []byte) loop {
	nonce, associated := pattern(ivOffset, nonceSize), pattern(associatedOffset, associatedSize)
	return func(n int) error {
		for range n {
			binary.LittleEndian.PutUint64(nonce, binary.LittleEndian.Uint64(nonce)+1)
			aead.Seal(message[:0], nonce, message, associated)
		}
		return nil
	}
}

// openLoop decrypts messages that really verify, into message. Opening in place would destroy the
// ciphertext, and every later round would time the failure path.
func openLoop(aead cipher.AEAD, message []byte) loop {
	associated := pattern(associatedOffset, associatedSize)
	var nonces, sealed [sealedMessages][]byte
	for i := range sealed {
		nonces[i] = pattern(ivOffset+i, nonceSize)
		sealed[i] = aead.Seal(alignedLike(message), nonces[i], message, associated)
	}
	var turn uint
	return func(n int) error {
		for range n {
			turn = (turn + 1) % sealedMessages
			if _, err := aead.Open(message[:0], nonces[turn], sealed[turn], associated); err != nil {
				return err
			}
		}
		return nil
	}
}

// alignedLike returns empty room for message and a tag, as far into a cache line as message is.
func alignedLike(message []byte) []byte {
	const line = 64
	address := func(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }
	room := make([]byte, line+len(message)+Headroom)
	return room[(address(message)-address(room))%line:][:0]
}
