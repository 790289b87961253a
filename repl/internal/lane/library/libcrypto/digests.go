package libcrypto

import (
	"cmp"
	"strings"

	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/native"
)

// directDigests are the prefixes of the calls that bypass EVP, which are faster on short messages.
var directDigests = map[string]string{
	"md2": "MD2", "md4": "MD4", "md5": "MD5", "mdc2": "MDC2", "rmd160": "RIPEMD160", "whirlpool": "WHIRLPOOL",
	"sha1": "SHA1", "sha224": "SHA224", "sha256": "SHA256", "sha384": "SHA384", "sha512": "SHA512",
}

// digestNames has those that some release does not know by our id.
var digestNames = map[string]string{"rmd160": "ripemd160", "sha256-192": "sha2-256/192"}

func digestName(id string) string { return cmp.Or(digestNames[id], id) }

func findDigest(c *binding.Cell, id string) native.Word {
	return fetch(c, "EVP_MD_fetch", "EVP_get_digestbyname", digestName(id))
}

func (l *Library) digest(c *binding.Cell, k binding.Keying) binding.Recipe {
	if prefix := directDigests[c.ID()]; !l.routed && c.Has(prefix+"_Init") {
		c.Route = binding.Direct
		state := c.Zeros(structureRoom).At()
		return func(m binding.Message) []native.Step {
			return []native.Step{
				c.Step(native.Positive, prefix+"_Init", state),
				c.Step(native.Positive, prefix+"_Update", state, m.In.At(), m.In.Len()),
				c.Step(native.Positive, prefix+"_Final", m.Tag.At(), state),
			}
		}
	}
	digest, state := findDigest(c, c.ID()), c.New("EVP_MD_CTX_new")
	final, lastArgument := "EVP_DigestFinal_ex", 0
	if strings.Contains(c.ID(), "shake") || strings.Contains(c.ID(), "kmac") {
		final, lastArgument = "EVP_DigestFinalXOF", k.Output
	}
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Positive, "EVP_DigestInit_ex", state, digest, 0),
			c.Step(native.Positive, "EVP_DigestUpdate", state, m.In.At(), m.In.Len()),
			c.Step(native.Positive, final, state, m.Tag.At(), native.Word(lastArgument)),
		}
	}
}

func hmac(c *binding.Cell, k binding.Keying) binding.Recipe {
	digest := findDigest(c, c.Base())
	if !c.Has("HMAC_CTX_new") {
		return providedMAC(c, k, "HMAC", text(c, "digest", digestName(c.Base())))
	}
	return olderMAC(c, k, "HMAC", "HMAC_Init_ex", digest)
}

func cmac(c *binding.Cell, k binding.Keying) binding.Recipe {
	cipher := findCipher(c, c.Base())
	if !c.Has("CMAC_CTX_new") {
		return providedMAC(c, k, "CMAC", text(c, "cipher", c.Base()))
	}
	return olderMAC(c, k, "CMAC", "CMAC_Init", cipher)
}

// olderMAC uses the calls that EVP_MAC is built on. Given no key, they start again under the last.
func olderMAC(c *binding.Cell, k binding.Keying, prefix, start string, base native.Word) binding.Recipe {
	state, length := c.New(prefix+"_CTX_new"), c.Words(0)
	c.Do(native.Positive, start, state, k.Key.At(), k.Key.Len(), base, 0)
	if c.Has(prefix + "_Reset") { // BoringSSL's CMAC_Init must have a key
		start = prefix + "_Reset"
	}
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Positive, start, state, 0, 0, 0, 0),
			c.Step(native.Positive, prefix+"_Update", state, m.In.At(), m.In.Len()),
			c.Step(native.Positive, prefix+"_Final", state, m.Tag.At(), length.At()),
		}
	}
}

func providedMAC(c *binding.Cell, k binding.Keying, name string, settings ...parameter) binding.Recipe {
	state, length := c.New("EVP_MAC_CTX_new", lookUp(c, "EVP_MAC_fetch", 0, c.Text(name), 0)), c.Words(0)
	c.Do(native.Positive, "EVP_MAC_init", state, k.Key.At(), k.Key.Len(), parameters(c, settings...))
	var key native.Buffer
	if name == "poly1305" { // its key is for one message, so it is not kept
		key = k.Key
	}
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Positive, "EVP_MAC_init", state, key.At(), key.Len(), 0),
			c.Step(native.Positive, "EVP_MAC_update", state, m.In.At(), m.In.Len()),
			c.Step(native.Positive, "EVP_MAC_final", state, m.Tag.At(), length.At(), m.Tag.Len()),
		}
	}
}

func otherMAC(c *binding.Cell, k binding.Keying) binding.Recipe {
	switch {
	case c.ID() == "ghash":
		return gmac(c, k)
	case c.Has("EVP_MAC_fetch"):
		return providedMAC(c, k, c.ID())
	case c.ID() != "poly1305":
		return nil
	case c.Has("CRYPTO_poly1305_init"):
		return directPoly1305(c, k)
	}
	return signingPoly1305(c, k)
}

// directPoly1305 is the forks'.
func directPoly1305(c *binding.Cell, k binding.Keying) binding.Recipe {
	c.Route = binding.Direct
	state := c.Zeros(structureRoom).At()
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Always, "CRYPTO_poly1305_init", state, k.Key.At()),
			c.Step(native.Always, "CRYPTO_poly1305_update", state, m.In.At(), m.In.Len()),
			c.Step(native.Always, "CRYPTO_poly1305_finish", state, m.Tag.At()),
		}
	}
}

// signingPoly1305 is 1.1.1's, where a MAC is a kind of signature.
func signingPoly1305(c *binding.Cell, k binding.Keying) binding.Recipe {
	const poly1305 = 1061 // the NID
	key := lookUp(c, "EVP_PKEY_new_raw_private_key", poly1305, 0, k.Key.At(), k.Key.Len())
	state, length := c.New("EVP_MD_CTX_new"), c.Words(native.Word(k.Output))
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Positive, "EVP_DigestSignInit", state, 0, 0, 0, key),
			c.Step(native.Positive, "EVP_DigestSign", state, m.Tag.At(), length.At(), m.In.At(), m.In.Len()),
		}
	}
}

// generator feeds a CTR_DRBG from the source that OpenSSL keeps for tests, so that its output is known.
func generator(c *binding.Cell, k binding.Keying) binding.Recipe {
	const strength = 256
	create := func(name string, parent native.Word, settings ...parameter) native.Word {
		state := c.New("EVP_RAND_CTX_new", lookUp(c, "EVP_RAND_fetch", 0, c.Text(name), 0), parent)
		c.Do(native.Positive, "EVP_RAND_CTX_set_params", state, parameters(c, settings...))
		c.Do(native.Positive, "EVP_RAND_instantiate", state, strength, 0, c.Text(""), 0, 0)
		return state
	}
	source := create("TEST-RAND", 0, number(c, "strength", strength), octets(c, "test_entropy", k.Key))
	state := create("CTR-DRBG", source, text(c, "cipher", "AES-256-CTR"),
		number(c, "use_derivation_function", 0), number(c, "reseed_requests", 0), number(c, "reseed_time_interval", 0))
	return func(m binding.Message) []native.Step {
		return []native.Step{c.Step(native.Positive, "EVP_RAND_generate", state, m.Out.At(), m.Out.Len(), strength, 0, 0, 0)}
	}
}
