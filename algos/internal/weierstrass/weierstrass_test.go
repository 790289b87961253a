package weierstrass

import (
	"bytes"
	"errors"
	"math/big"
	"slices"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// scalars includes those for which the last digit's point equals the sum before it, and those for which
// the ladder's points meet or reach infinity.
func scalars(c *Curve, order *big.Int) []*big.Int {
	all := kerneltest.Residues(order, 9)[1:]
	half, lengthening := new(big.Int).Rsh(order, 1), minus(new(big.Int).Lsh(big.NewInt(1), uint(c.bits)), order)
	all = append(all, half, plus(half, big.NewInt(1)), lengthening, minus(lengthening, big.NewInt(1)))
	for digit := int64(1); digit < 1<<windowWidth; digit += 2 {
		// The last digit of k, or of order - k, is this digit, and the sum before it is as much again.
		if k := plus(order, big.NewInt(-2*digit)); new(big.Int).Mod(plus(k, big.NewInt(digit)), big.NewInt(2<<windowWidth)).Int64() == 1<<windowWidth {
			all = append(all, k, big.NewInt(2*digit))
		}
	}
	lastPlace := new(big.Int).Lsh(big.NewInt(1), uint(int(c.combWidth)*(c.combWidth.Digits(c.bits)-1)))
	topDigit := new(big.Int).Div(order, lastPlace)
	topDigit.SetBit(topDigit, 0, 1)
	return append(all, topDigit.Mul(topDigit, lastPlace).Lsh(topDigit, 1).Mod(topDigit, order))
}

func TestMultiplication(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		peer := big.NewInt(0xabcdef)
		for _, k := range scalars(c, ref.n) {
			got, err := c.ECDH(nil, ref.bytes(k), ref.encode(ref.multiple(peer)))
			if want := ref.bytes(ref.multiple(times(k, peer)).x); err != nil || !bytes.Equal(got, want) {
				t.Errorf("ECDH with %x gave %x, %v; want %x", k, got, err, want)
			}
			limbs, want := fromBig(k), ref.encode(ref.multiple(k))
			for way, p := range map[string]jacobian{
				"the comb":               c.multiplyGenerator(&limbs),
				"the generator's digits": c.interleave(&limbs, &element{}, &c.generator),
				"the key's digits":       c.combine(&element{}, &limbs, &c.generator),
			} {
				if got := c.encode(p); !bytes.Equal(got, want) {
					t.Errorf("by %s, %x times the generator is %x, want %x", way, k, got, want)
				}
			}
		}
	})
}

func TestTermsAddUpToTheScalar(t *testing.T) {
	for name, ref := range references() {
		c := New(name, 0)
		for _, k := range kerneltest.Residues(ref.n, 100) {
			for _, width := range []uint{keyWidth, wideKeyWidth, generatorWidth} {
				limbs, sum, free := fromBig(k), new(big.Int), int16(0)
				for _, term := range c.appendTerms(nil, &limbs, width) {
					if term.digit%2 == 0 || max(term.digit, -term.digit) > 1<<(width-1) || term.place < free {
						t.Fatalf("at width %d, %x has the term %v", width, k, term)
					}
					free = term.place + int16(width)
					sum.Add(sum, new(big.Int).Lsh(big.NewInt(int64(term.digit)), uint(term.place)))
				}
				if sum.Cmp(k) != 0 {
					t.Fatalf("at width %d, the terms of %x add up to %x", width, k, sum)
				}
			}
		}
	}
}

func TestBadKeysAreRefused(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		one, good := []byte{1}, ref.encode(ref.multiple(big.NewInt(5)))
		for _, private := range [][]byte{nil, {0}, ref.n.Bytes(), append(one, make([]byte, 80)...)} {
			_, signerErr := c.NewSigner(private)
			_, sm2Err := c.NewSM2Signer(private)
			_, publicErr := c.PublicKey(private)
			_, ecdhErr := c.ECDH(nil, private, good)
			for _, err := range []error{signerErr, sm2Err, publicErr, ecdhErr} {
				if !errors.Is(err, errPrivateKey) {
					t.Errorf("private key %x gave %v", private, err)
				}
			}
		}
		if _, err := c.NewSM2Signer(minus(ref.n, big.NewInt(1)).Bytes()); !errors.Is(err, errPrivateKey) {
			t.Errorf("an SM2 key of -1 gave %v", err)
		}

		offCurve := bytes.Clone(good)
		offCurve[len(offCurve)-1] ^= 1
		bad := [][]byte{nil, {0}, offCurve, good[:len(good)-1], slices.Concat([]byte{2}, good[1:])}
		if y := new(big.Int).ModSqrt(ref.b, ref.p); y != nil {
			bad = append(bad, ref.encode(&point{ref.p, y})) // x = 0, unreduced
		}
		for _, public := range bad {
			_, verifierErr := c.NewVerifier(public)
			if _, err := c.ECDH(nil, one, public); !errors.Is(err, errPublicKey) || !errors.Is(verifierErr, errPublicKey) {
				t.Errorf("public key %x gave %v and %v", public, err, verifierErr)
			}
		}
	})
}
