package weierstrass

import (
	"golang.org/x/crypto/cryptobyte"
	"golang.org/x/crypto/cryptobyte/asn1"
)

// MaxSignatureSize is room enough for a signature on any curve.
const MaxSignatureSize = 3 + 2*(3+8*maxLimbs)

func (c *Curve) parseSignature(der cryptobyte.String) (r, s element, ok bool) {
	var pair cryptobyte.String
	if !der.ReadASN1(&pair, asn1.SEQUENCE) || !der.Empty() {
		return r, s, false
	}
	r, rOK := c.readScalar(&pair)
	s, sOK := c.readScalar(&pair)
	return r, s, rOK && sOK && pair.Empty()
}

// readScalar reads a positive INTEGER in its shortest form. cryptobyte's reader for it allocates.
func (c *Curve) readScalar(der *cryptobyte.String) (k element, ok bool) {
	var digits cryptobyte.String
	if !der.ReadASN1(&digits, asn1.INTEGER) || digits.Empty() || digits[0] >= 0x80 {
		return k, false
	}
	if digits[0] == 0 {
		digits = digits[1:]
		if digits.Empty() || digits[0] < 0x80 {
			return k, false
		}
	}
	return c.parseScalar(digits)
}

// appendSignature appends the SEQUENCE of r and s. cryptobyte's builder allocates.
func appendSignature(out []byte, r, s *element) []byte {
	var room [MaxSignatureSize]byte
	pair := appendInteger(appendInteger(room[:0], r), s)
	out = append(out, byte(asn1.SEQUENCE))
	if len(pair) >= 0x80 {
		out = append(out, 0x81) // the length is in one more byte
	}
	return append(append(out, byte(len(pair))), pair...)
}

func appendInteger(out []byte, positive *element) []byte {
	padded := toBytes(positive)
	digits := padded[:]
	for digits[0] == 0 {
		digits = digits[1:]
	}
	signByte := digits[0] >> 7
	out = append(out, byte(asn1.INTEGER), byte(len(digits))+signByte)
	if signByte == 1 {
		out = append(out, 0)
	}
	return append(out, digits...)
}
