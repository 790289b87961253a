package rsa

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
)

// rejection is the implicit rejection of draft-irtf-cfrg-rsa-guidance, section 7. A ciphertext with bad
// padding decrypts to a message that only the key's owner can predict, so that no error gives away
// what the block held. That message is worked out for every ciphertext.
type rejection struct {
	exponentHash [sha256.Size]byte
	input        []byte
	block        []byte // as long as the modulus
}

func newRejection(key Key) *rejection {
	block := make([]byte, (key.N.BitLen()+7)/8)
	return &rejection{exponentHash: sha256.Sum256(key.D.FillBytes(block)), block: block}
}

// hmac is HMAC-SHA-256. The key changes with each ciphertext, for which crypto/hmac would allocate.
func (r *rejection) hmac(key *[sha256.Size]byte, message []byte) [sha256.Size]byte {
	keyed := func(pad uint64, message []byte) [sha256.Size]byte {
		r.input = r.input[:0]
		for range sha256.BlockSize / 8 {
			r.input = binary.LittleEndian.AppendUint64(r.input, pad*0x0101010101010101)
		}
		subtle.XORBytes(r.input, r.input, key[:])
		r.input = append(r.input, message...)
		return sha256.Sum256(r.input)
	}
	inner := keyed(0x36, message)
	return keyed(0x5c, inner[:])
}

// expand fills out with the draft's IRPRF (section 7.1).
func (r *rejection) expand(out []byte, key *[sha256.Size]byte, label string) {
	var room [16]byte
	message := binary.BigEndian.AppendUint16(append(room[:2], label...), uint16(8*len(out)))
	for counter := uint16(0); len(out) > 0; counter++ {
		binary.BigEndian.PutUint16(message, counter)
		sum := r.hmac(key, message)
		out = out[copy(out, sum[:]):]
	}
}

// substitute returns a block whose end, from start, stands in for the message (section 7.2).
func (r *rejection) substitute(ciphertext []byte) (block []byte, start int) {
	var candidates [256]byte
	key := r.hmac(&r.exponentHash, ciphertext)
	r.expand(candidates[:], &key, "length")
	r.expand(r.block, &key, "message")
	longest, length := len(r.block)-leastOverhead, 0
	mask := 1<<bits.Len(uint(longest+1)) - 1
	for i := 0; i < len(candidates); i += 2 {
		candidate := int(binary.BigEndian.Uint16(candidates[i:])) & mask
		length = subtle.ConstantTimeSelect(subtle.ConstantTimeLessOrEq(candidate, longest), candidate, length)
	}
	return r.block, len(r.block) - length
}
