package edwards_test

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/sha512"
	"math/big"
	"slices"
	"testing"

	"filippo.io/edwards25519"
	"github.com/cloudflare/circl/dh/x448"
	"github.com/cloudflare/circl/sign/ed448"

	"sslspeed/algos/internal/curve25519"
	"sslspeed/algos/internal/curve448"
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// outside is another library's code for a curve.
type outside struct {
	kernels        []kernel.Kernel[func() edwards.Curve]
	size, seedSize int
	baseU          int64
	prime, order   string
	agree          func(private, public []byte) []byte // nil for a small order
	sign           func(seed, message []byte) []byte
}

var curves = map[string]outside{
	"25519": {
		curve25519.Kernels(), curve25519.Size, ed25519.SeedSize, 9,
		"7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed", "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
		func(private, public []byte) []byte {
			secret, _ := kernel.Must(ecdh.X25519().NewPrivateKey(private)).ECDH(kernel.Must(ecdh.X25519().NewPublicKey(public)))
			return secret
		},
		func(seed, message []byte) []byte { return ed25519.Sign(ed25519.NewKeyFromSeed(seed), message) },
	},
	"448": {
		curve448.Kernels(), curve448.Size, ed448.SeedSize, 5,
		"fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
		"3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3",
		func(private, public []byte) []byte {
			var secret x448.Key
			if !x448.Shared(&secret, (*x448.Key)(private), (*x448.Key)(public)) {
				return nil
			}
			return secret[:]
		},
		func(seed, message []byte) []byte { return ed448.Sign(ed448.NewKeyFromSeed(seed), message, "") },
	},
}

func eachKernel(t *testing.T, o outside, test func(*testing.T, edwards.Curve)) {
	kerneltest.Each(t, o.kernels, func(t *testing.T, k kernel.Kernel[func() edwards.Curve]) { test(t, k.New()) })
}

func eachCurve(t *testing.T, test func(*testing.T, outside, edwards.Curve)) {
	for name, o := range curves {
		t.Run(name, func(t *testing.T) { eachKernel(t, o, func(t *testing.T, c edwards.Curve) { test(t, o, c) }) })
	}
}

func number(hexadecimal string) *big.Int { return new(big.Int).SetBytes(kerneltest.Hex(hexadecimal)) }

func reversed(b []byte) []byte {
	b = bytes.Clone(b)
	slices.Reverse(b)
	return b
}

func littleEndian(x *big.Int, size int) []byte { return reversed(x.FillBytes(make([]byte, size))) }

// The public keys include zero, ±1, their unreduced forms, and points on the twist.
func TestAgreement(t *testing.T) {
	eachCurve(t, func(t *testing.T, o outside, c edwards.Curve) {
		numbers := kerneltest.Residues(new(big.Int).Lsh(big.NewInt(1), uint(8*o.size)), 60)
		for offset := range int64(3) {
			numbers = append(numbers, new(big.Int).Add(number(o.prime), big.NewInt(offset-1)))
		}
		for i := range numbers {
			got, private, public := make([]byte, o.size), littleEndian(numbers[(i+3)%len(numbers)], o.size), littleEndian(numbers[i], o.size)
			c.PublicKey(got, private)
			if want := o.agree(private, littleEndian(big.NewInt(o.baseU), o.size)); !bytes.Equal(got, want) {
				t.Errorf("the public key of %x is %x, want %x", private, got, want)
			}
			err, want := c.Agree(got, private, public), o.agree(private, public)
			if (err != nil) != (want == nil) || err == nil && !bytes.Equal(got, want) {
				t.Errorf("%x and %x gave %x, %v; want %x", private, public, got, err, want)
			}
		}
	})
}

func TestSignatures(t *testing.T) {
	eachCurve(t, func(t *testing.T, o outside, c edwards.Curve) {
		for i := range 2 {
			seed := kerneltest.Random(i, o.seedSize)
			key := c.NewKey(seed)
			for length := 0; length < 300; length += 7 {
				message := kerneltest.Random(9, length)
				if got, want := key.Sign(nil, message), o.sign(seed, message); !bytes.Equal(got, want) || !c.Verify(key.Public, message, want) {
					t.Fatalf("signed %x, or rejected %x", got, want)
				}
			}
		}
	})
}

func TestBadSignatures(t *testing.T) {
	eachCurve(t, func(t *testing.T, o outside, c edwards.Curve) {
		key, message := c.NewKey(kerneltest.Random(1, o.seedSize)), []byte("message")
		good := key.Sign(nil, message)
		s := new(big.Int).SetBytes(reversed(good[o.seedSize:]))
		bad := [][]byte{nil, good[1:], slices.Concat(good[:o.seedSize], littleEndian(s.Add(s, number(o.order)), o.seedSize))}
		for bit := range 8 * len(good) {
			if lastOfHalf := (bit/8+1)%o.seedSize == 0; lastOfHalf || bit%9 == 0 {
				altered := bytes.Clone(good)
				altered[bit/8] ^= 1 << (bit % 8)
				bad = append(bad, altered)
			}
		}
		for _, signature := range bad {
			if c.Verify(key.Public, message, signature) {
				t.Errorf("%x was accepted", signature)
			}
		}
		if c.Verify(key.Public, message[1:], good) || c.Verify(good[:o.seedSize], message, good) || c.Verify(nil, message, good) {
			t.Error("another message or key was accepted")
		}
	})
}

// With the identity as the key, R = identity and s = 0 sign anything. Only its one encoding may pass.
func TestEncodingsAreCanonical(t *testing.T) {
	eachCurve(t, func(t *testing.T, o outside, c edwards.Curve) {
		one := big.NewInt(1)
		identity, zero := littleEndian(one, o.seedSize), make([]byte, o.seedSize)
		if !c.Verify(identity, nil, slices.Concat(identity, zero)) {
			t.Error("the identity was rejected")
		}
		for _, other := range []*big.Int{new(big.Int).Add(number(o.prime), one), new(big.Int).SetBit(one, 8*o.seedSize-1, 1)} {
			if encoded := littleEndian(other, o.seedSize); c.Verify(identity, nil, slices.Concat(encoded, zero)) {
				t.Errorf("%x was accepted", encoded)
			}
		}
	})
}

// Shortening the scalars must not change the verdict where A and R have parts of small order.
func TestEd25519WithSmallOrders(t *testing.T) {
	orderEight := kernel.Must(new(edwards25519.Point).SetBytes(kerneltest.Hex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")))
	scalar := func(wide []byte) *edwards25519.Scalar {
		return kernel.Must(new(edwards25519.Scalar).SetUniformBytes(wide))
	}
	mixed := func(k *edwards25519.Scalar, eighths int) []byte {
		p := new(edwards25519.Point).ScalarBaseMult(k)
		for range eighths {
			p.Add(p, orderEight)
		}
		return p.Bytes()
	}
	eachKernel(t, curves["25519"], func(t *testing.T, c edwards.Curve) {
		verdicts := map[bool]int{}
		for i := range 128 {
			private, nonce := scalar(kerneltest.Random(i, 64)), scalar(kerneltest.Random(1000+i, 64))
			public, r := mixed(private, i%8), mixed(nonce, i/8%8)
			hash := sha512.Sum512(slices.Concat(r, public))
			signature := slices.Concat(r, new(edwards25519.Scalar).MultiplyAdd(scalar(hash[:]), private, nonce).Bytes())
			want := ed25519.Verify(public, nil, signature)
			verdicts[want]++
			if c.Verify(public, nil, signature) != want {
				t.Errorf("key %x, signature %x: want %v", public, signature, want)
			}
		}
		if verdicts[true] < 5 || verdicts[false] < 5 {
			t.Errorf("the verdicts are one-sided: %v", verdicts)
		}
	})
}
