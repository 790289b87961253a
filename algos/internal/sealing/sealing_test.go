package sealing

import (
	"bytes"
	"errors"
	"testing"
)

// plain leaves the text as it is, and its tag is zeros.
type plain struct{ tag [32]byte }

func (*plain) Encrypt(out, _, text, _ []byte) { clear(out[copy(out, text):]) }

func (p *plain) Decrypt(out, _, sealed, _ []byte) []byte {
	copy(out, sealed)
	return p.tag[:]
}

func TestOpenReleasesNothingForged(t *testing.T) {
	aead, text := Sizes{Tag: 32, LongestText: 10}.New(new(plain)), []byte("secret")
	sealed := aead.Seal(nil, nil, text, nil)
	if opened, err := aead.Open(nil, nil, sealed, nil); err != nil || !bytes.Equal(opened, text) {
		t.Fatalf("Open gave %q, %v", opened, err)
	}
	forgeries := [][]byte{make([]byte, 31), make([]byte, 11+32)}
	for i := len(text); i < len(sealed); i++ {
		forged := bytes.Clone(sealed)
		forged[i] ^= 0x80
		forgeries = append(forgeries, forged)
	}
	for _, forged := range forgeries {
		room := make([]byte, len(forged))
		_, err := aead.Open(room[:0], nil, forged, nil)
		if !errors.Is(err, ErrForged) || !bytes.Equal(room, make([]byte, len(room))) {
			t.Errorf("%x: Open gave %v and left %x", forged, err, room)
		}
	}
}
