package weierstrass

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/rand"
	"math/big"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

func keyPair(c *Curve) (*big.Int, *Verifier) {
	private := kerneltest.Random(1, c.size()-1)
	return new(big.Int).SetBytes(private), kernel.Must(c.NewVerifier(kernel.Must(c.PublicKey(private))))
}

func TestECDSAInteroperates(t *testing.T) {
	for _, name := range []Name{P224, P256, P384, P521} {
		c := New(name, isa.Host())
		d, verifier := keyPair(c)
		signer := kernel.Must(c.NewSigner(d.Bytes()))
		theirs := kernel.Must(ecdsa.ParseRawPrivateKey(name.Standard(), references()[name].bytes(d)))
		for _, digest := range [][]byte{make([]byte, 20), kerneltest.Random(2, 20), kerneltest.Random(3, 70), bytes.Repeat([]byte{0xff}, 66)} {
			if ours := signer.Sign(nil, digest); !ecdsa.VerifyASN1(&theirs.PublicKey, digest, ours) {
				t.Errorf("%s: our signature %x of %x is invalid", name, ours, digest)
			}
			if other := kernel.Must(ecdsa.SignASN1(rand.Reader, theirs, digest)); !verifier.Verify(digest, other) {
				t.Errorf("%s: their signature %x of %x was rejected", name, other, digest)
			}
		}
	}
}

func TestSignatures(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		d, verifier := keyPair(c)
		digest, room := kerneltest.Random(4, 20), make([]byte, 0, MaxSignatureSize)
		e := new(big.Int).SetBytes(digest)
		for name, scheme := range map[string]struct {
			sign   func(out, digest []byte) []byte
			verify func(digest, signature []byte) bool
			// wantR recovers the nonce, and works r out from it.
			wantR func(r, s *big.Int) *big.Int
		}{
			"ECDSA": {kernel.Must(c.NewSigner(d.Bytes())).Sign, verifier.Verify, func(r, s *big.Int) *big.Int {
				return ref.multiple(ref.over(plus(e, times(r, d)), s)).x
			}},
			"SM2": {kernel.Must(c.NewSM2Signer(d.Bytes())).Sign, verifier.VerifySM2, func(r, s *big.Int) *big.Int {
				return plus(e, ref.multiple(plus(s, times(plus(r, s), d))).x)
			}},
		} {
			good := scheme.sign(nil, digest)
			r, s := split(t, good)
			if ref.modOrder(scheme.wantR(r, s)).Cmp(r) != 0 || !scheme.verify(digest, good) {
				t.Errorf("%s: %x is invalid, or was rejected", name, good)
			}
			if bytes.Equal(good, scheme.sign(nil, digest)) {
				t.Errorf("%s: a nonce was used twice", name)
			}
			one, zero := big.NewInt(1), new(big.Int)
			for _, bad := range [][]byte{
				signature(plus(r, one), s), signature(r, plus(s, one)), signature(r, minus(ref.n, r)),
				signature(plus(r, ref.n), s), signature(r, plus(s, ref.n)), signature(r, minus(s, ref.n)),
				signature(zero, s), signature(r, zero), good[:len(good)-1], nil,
			} {
				if scheme.verify(digest, bad) {
					t.Errorf("%s: %x was accepted", name, bad)
				}
			}
			if n := testing.AllocsPerRun(4, func() { scheme.verify(digest, scheme.sign(room, digest)) }); n != 0 && !kerneltest.Race {
				t.Errorf("%s: %v allocations", name, n)
			}
		}
	})
}

// With the generator as the public key, chosen signatures steer the sum onto the formulas' exceptions.
func TestVerifyAtTheEdges(t *testing.T) {
	eachCurve(t, func(t *testing.T, c *Curve, ref *reference) {
		key := kernel.Must(c.NewVerifier(ref.encode(ref.powers[0])))
		const high = 1 << 20
		for _, pair := range [][2]int64{
			{0, 1},              // a digest of zero
			{3, 3},              // a point meets itself
			{high, high + 1},    // the same, with more to come
			{high - 1, 1},       // the last two terms cancel
			{-high, high + 5},   // a sum wraps around the order
			{high - 64, 64 + 1}, // two terms cancel, with more to come
		} {
			u, v := ref.modOrder(big.NewInt(pair[0])), big.NewInt(pair[1])
			r := ref.modOrder(ref.multiple(plus(u, v)).x)
			s := ref.over(r, v)
			if !key.Verify(ref.digest(ref.modOrder(times(u, s))), signature(r, s)) {
				t.Errorf("the scalars %v were rejected", pair)
			}
			if key.Verify(ref.digest(minus(ref.n, r)), signature(r, s)) {
				t.Error("a sum at infinity was accepted")
			}
		}

		// The key is minus the generator, so that the sum is at infinity on the way.
		opposite, _ := c.parsePoint(ref.encode(ref.multiple(big.NewInt(-1))))
		p := c.combine(&element{high + 7}, &element{high}, &opposite)
		if !bytes.Equal(c.encode(p), ref.encode(ref.multiple(big.NewInt(7)))) {
			t.Error("a sum did not come back from infinity")
		}

		above := jacobian{x: c.product(fromBig(plus(ref.n, big.NewInt(1))), c.inward[0]), z: c.field.one}
		if !c.xReducesTo(&above, element{1}) || c.xReducesTo(&above, element{2}) {
			t.Error("an x above the order is compared wrongly")
		}
	})
}

func TestSignatureEncoding(t *testing.T) {
	c := New(P521, 0)
	numbers := kerneltest.Residues(toBig(c.order.prime), 60)[1:]
	for bits := uint(470); bits < 510; bits += 4 { // the length passes 127
		numbers = append(numbers, new(big.Int).Lsh(big.NewInt(1), bits))
	}
	for i := range numbers[1:] {
		r, s := fromBig(numbers[i]), fromBig(numbers[i+1])
		der := appendSignature(nil, &r, &s)
		if want := signature(numbers[i], numbers[i+1]); !bytes.Equal(der, want) {
			t.Errorf("got %x, want %x", der, want)
		}
		if gotR, gotS, ok := c.parseSignature(der); !ok || gotR != r || gotS != s {
			t.Errorf("%x did not read back", der)
		}
	}
	for _, bad := range []string{"300702020001020101", "30050200020101", "300602010102010100", "3009020101020101020101"} {
		if _, _, ok := c.parseSignature(kerneltest.Hex(bad)); ok {
			t.Errorf("%s was accepted", bad)
		}
	}
}
