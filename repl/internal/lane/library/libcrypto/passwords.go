package libcrypto

import (
	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/native"
)

// Password implements binding.Library.
func (*Library) Password(c *binding.Cell, p binding.Password) binding.Action {
	const anyMemory = ^native.Word(0) >> 1 // the plan has checked it
	c.Route = binding.EVP
	switch c.ID() {
	case "scrypt":
		return p.Action(c.Step(native.Positive, "EVP_PBE_scrypt",
			p.Text.At(), p.Text.Len(), p.Salt.At(), p.Salt.Len(), p.Cost["n"], p.Cost["r"], p.Cost["p"], anyMemory, p.Out.At(), p.Out.Len()))
	case "argon2id":
		state := c.New("EVP_KDF_CTX_new", lookUp(c, "EVP_KDF_fetch", 0, c.Text("argon2id"), 0))
		settings := parameters(c, octets(c, "pass", p.Text), octets(c, "salt", p.Salt),
			number(c, "iter", int(p.Cost["t"])), number(c, "memcost", int(p.Cost["m"])), number(c, "lanes", int(p.Cost["p"])))
		return p.Action(c.Step(native.Positive, "EVP_KDF_derive", state, p.Out.At(), p.Out.Len(), settings))
	}
	if c.Base() == "" { // of the rest, it has only PBKDF2
		return binding.Action{}
	}
	digest := findDigest(c, c.Base())
	arguments := func(iterations native.Word) []native.Word {
		return []native.Word{p.Text.At(), p.Text.Len(), p.Salt.At(), p.Salt.Len(), iterations, digest, p.Out.Len(), p.Out.At()}
	}
	c.Do(native.Positive, "PKCS5_PBKDF2_HMAC", arguments(1)...) // AWS-LC has digests that its HMAC refuses
	return p.Action(c.Step(native.Positive, "PKCS5_PBKDF2_HMAC", arguments(p.Cost["iterations"])...))
}
