package libgcrypt

import (
	"fmt"
	"math/big"
	"slices"

	"sslspeed/algos"
	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/native"
)

// Keys implements binding.Library.
func (Library) Keys(c *binding.Cell, k binding.Key) binding.KeyPair {
	switch c.Algorithm.Family() {
	case algos.RSA, algos.RSAPSS:
		return rsa(c, k)
	case algos.DSA:
		public := field("p", k.Number("p")) + field("q", k.Number("q")) + field("g", k.Number("g")) + field("y", k.Number("y"))
		return newScheme(c, "dsa", public, field("x", k.Number("x")), "(flags raw)(value #%x#)").signingPairs("dsa")
	case algos.ECDSA:
		return onCurve(c, k, "(flags raw)(hash sha1 #%x#)").signingPairs("ecdsa")
	case algos.ECDH:
		return ecdh(c, k)
	case algos.EdDSA:
		return eddsa(c, k)
	case algos.MLKEM:
		return mlkem(c, k)
	case algos.MLDSA:
		return mldsa(c, k)
	}
	return nil
}

// scheme is a key pair behind gcry_pk, where everything is an S-expression.
type scheme struct {
	*binding.Cell
	public, private native.Word
	data            string // the format of a message
}

// field writes a number with a leading zero, since some are read as signed.
func field(name string, value *big.Int) string {
	return fmt.Sprintf("(%s #00%x#)", name, value.Bytes())
}

func newScheme(c *binding.Cell, name, public, private, data string) scheme {
	s := scheme{Cell: c, data: data}
	s.public = s.parse(fmt.Sprintf("(public-key(%s%s))", name, public))
	s.private = s.parse(fmt.Sprintf("(private-key(%s%s%s))", name, public, private))
	return s
}

func (s scheme) parse(text string) native.Word {
	expression := s.Words(0)
	s.Do(native.Zero, "gcry_sexp_new", expression.At(), s.Text(text), native.Word(len(text)), 1)
	return expression.Word()
}

func (s scheme) message(message []byte) native.Word {
	return s.parse("(data" + fmt.Sprintf(s.data, message) + ")")
}

// making is an action whose result is the named parts of a new expression, as put together by join.
func (s scheme) making(function string, input, key native.Word, join func(parts ...[]byte) []byte, names ...string) binding.Action {
	made := s.Words(0)
	steps := s.Renewing("gcry_sexp_release", made, s.Step(native.Zero, function, made.At(), input, key))
	return binding.Action{Steps: steps, Result: func() []byte {
		var parts [][]byte
		for _, name := range names {
			length := s.Words(0)
			data := s.New("gcry_sexp_nth_data", s.New("gcry_sexp_find_token", made.Word(), s.Text(name), 0), 1, length.At())
			parts = append(parts, data.Read(int(length.Word())))
		}
		return join(parts...)
	}}
}

func joined(parts ...[]byte) []byte { return slices.Concat(parts...) }

func (s scheme) signing(message []byte, join func(...[]byte) []byte, names ...string) binding.Action {
	return s.making("gcry_pk_sign", s.message(message), s.private, join, names...)
}

func (s scheme) verifying(message []byte, signature string) binding.Action {
	step := s.Step(native.Zero, "gcry_pk_verify", s.parse("(sig-val("+signature+"))"), s.message(message), s.public)
	return binding.Action{Steps: []native.Step{step}}
}

// signingPairs is DSA or ECDSA.
func (s scheme) signingPairs(name string) binding.KeyPair {
	encode := func(parts ...[]byte) []byte {
		return binding.Pair{R: new(big.Int).SetBytes(parts[0]), S: new(big.Int).SetBytes(parts[1])}.DER()
	}
	return func(op algos.Operation, message, signature native.Buffer) binding.Action {
		if op == algos.Sign {
			return s.signing(message, encode, "r", "s")
		}
		pair := binding.ParsePair(signature)
		return s.verifying(message, name+field("r", pair.R)+field("s", pair.S))
	}
}

func rsa(c *binding.Cell, k binding.Key) binding.KeyPair {
	// The library's p is the smaller prime, and its u is the inverse of that.
	p, q := k.Number("q"), k.Number("p")
	private := field("d", k.Number("d")) + field("p", p) + field("q", q) + field("u", new(big.Int).ModInverse(p, q))
	s := newScheme(c, "rsa", field("n", k.Number("n"))+field("e", k.Number("e")), private, "(flags pkcs1-raw)(value #%x#)")
	if c.Algorithm.Family() == algos.RSAPSS {
		s.data = "(flags pss)(hash sha256 #%x#)(salt-length 2:32)"
	}
	return func(op algos.Operation, input, signature native.Buffer) binding.Action {
		switch op {
		case algos.Sign:
			return s.signing(input, joined, "s")
		case algos.Verify:
			return s.verifying(input, fmt.Sprintf("rsa(s #%x#)", signature))
		case algos.Encrypt:
			return s.making("gcry_pk_encrypt", s.parse(fmt.Sprintf("(data(flags pkcs1)(value #%x#))", input)), s.public, joined, "a")
		}
		return s.making("gcry_pk_decrypt", s.parse(fmt.Sprintf("(enc-val(flags pkcs1)(rsa(a #%x#)))", input)), s.private, joined, "value")
	}
}

func onCurve(c *binding.Cell, k binding.Key, data string) scheme {
	const ecc = 18 // GCRY_PK_ECC
	if c.Call("gcry_pk_get_param", ecc, c.Text(k.Curve.String())) == 0 {
		c.Fail(binding.ErrLacks)
	}
	return newScheme(c, "ecc", fmt.Sprintf("(curve %q)(q #%x#)", k.Curve, k.Public), field("d", new(big.Int).SetBytes(k.Private)), data)
}

// montgomeryCurves has the numbers that gcry_ecc_mul_point takes.
var montgomeryCurves = map[string]native.Word{"X25519": 1, "X448": 2}

func ecdh(c *binding.Cell, k binding.Key) binding.KeyPair {
	if number := montgomeryCurves[c.Algorithm.Curve()]; number != 0 {
		secret := c.Zeros(len(k.Peer))
		step := c.Step(native.Zero, "gcry_ecc_mul_point", number, secret.At(), c.Bytes(k.Private).At(), c.Bytes(k.Peer).At())
		return func(algos.Operation, native.Buffer, native.Buffer) binding.Action {
			return binding.Action{Steps: []native.Step{step}, Result: binding.Contents(secret)}
		}
	}
	s := onCurve(c, k, "")
	firstCoordinate := func(point ...[]byte) []byte { return point[0][min(1, len(point[0])) : (len(point[0])+1)/2] }
	// To decrypt is to multiply the peer's point by the private key.
	return func(algos.Operation, native.Buffer, native.Buffer) binding.Action {
		return s.making("gcry_pk_decrypt", s.parse(fmt.Sprintf("(enc-val(ecdh(e #%x#)))", k.Peer)), s.private, firstCoordinate, "value")
	}
}

func eddsa(c *binding.Cell, k binding.Key) binding.KeyPair {
	curve, digest := c.Algorithm.Curve(), "sha512"
	if curve == "Ed448" {
		digest = "shake256"
		c.Address("gcry_ecc_mul_point") // came with that curve
	}
	public := fmt.Sprintf("(curve %s)(flags eddsa)(q #%x#)", curve, k.Public)
	s := newScheme(c, "ecc", public, fmt.Sprintf("(d #%x#)", k.Private), "(flags eddsa)(hash-algo "+digest+")(value #%x#)")
	return func(op algos.Operation, message, signature native.Buffer) binding.Action {
		if op == algos.Sign {
			return s.signing(message, joined, "r", "s")
		}
		half := len(signature) / 2
		return s.verifying(message, fmt.Sprintf("eddsa(r #%x#)(s #%x#)", signature[:half], signature[half:]))
	}
}

var mldsaNames = map[string]string{"ml-dsa-44": "dilithium2", "ml-dsa-65": "dilithium3", "ml-dsa-87": "dilithium5"}

func mldsa(c *binding.Cell, k binding.Key) binding.KeyPair {
	name := mldsaNames[c.ID()]
	if c.Call("gcry_pk_map_name", c.Text(name)).Int() == 0 {
		return nil
	}
	s := newScheme(c, name, fmt.Sprintf("(p #%x#)", k.Public), fmt.Sprintf("(s #%x#)", k.Private), "(flags raw)(value #%x#)")
	return func(op algos.Operation, message, signature native.Buffer) binding.Action {
		switch op {
		case algos.Keygen: // 1.12 makes a key only from a seed in the request, which would be the same one each time
			return binding.Action{}
		case algos.Sign:
			return s.signing(message, joined, "s")
		}
		return s.verifying(message, fmt.Sprintf("%s(s #%x#)", name, signature))
	}
}

var mlkemNumbers = map[string]native.Word{"ml-kem-512": 3, "ml-kem-768": 4, "ml-kem-1024": 5}

func mlkem(c *binding.Cell, k binding.Key) binding.KeyPair {
	number := mlkemNumbers[c.ID()]
	return func(op algos.Operation, input, _ native.Buffer) binding.Action {
		m := binding.NewKEMMemory(c, k)
		var step native.Step
		switch op {
		case algos.Keygen:
			step = c.Step(native.Zero, "gcry_kem_keypair", number, m.Public.At(), m.Public.Len(), m.Private.At(), m.Private.Len())
		case algos.Encaps:
			step = c.Step(native.Zero, "gcry_kem_encap", number, m.Public.At(), m.Public.Len(), m.Ciphertext.At(), m.Ciphertext.Len(), m.Secret.At(), m.Secret.Len(), 0, 0)
		default:
			step = c.Step(native.Zero, "gcry_kem_decap", number, m.Private.At(), m.Private.Len(), input.At(), input.Len(), m.Secret.At(), m.Secret.Len(), 0, 0)
		}
		return m.Action(op, step)
	}
}
