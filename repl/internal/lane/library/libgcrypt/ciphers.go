package libgcrypt

import (
	"cmp"
	"strings"

	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/native"
)

var modes = map[binding.Mode]native.Word{
	binding.ECB: 1, binding.CFB: 2, binding.CBC: 3, binding.Stream: 4, binding.OFB: 5, binding.CTR: 6, binding.CCM: 8,
	binding.GCM: 9, binding.Poly1305: 10, binding.OCB: 11, binding.CFB8: 12, binding.XTS: 13, binding.GCMSIV: 16,
}

// cipherNames has those that are not our name without its hyphen.
var cipherNames = map[string]string{
	"des-ede": "3DES", "des-ede3": "3DES", "bf": "BLOWFISH", "rc4": "ARCFOUR", "rc4-40": "ARCFOUR", "rc2": "RFC2268_128", "rc2-40": "RFC2268_40",
}

// keyed returns a handle on the cipher that an id names.
func keyed(c *binding.Cell, id string, key native.Buffer) (native.Word, binding.Mode) {
	name, mode := binding.Split(id)
	number, handle := find(c, "cipher", cmp.Or(cipherNames[name], strings.Replace(name, "-", "", 1))), c.Words(0)
	if modes[mode] == 0 || c.Call("gcry_cipher_open", handle.At(), number, modes[mode], 0).Int() != 0 {
		c.Fail(binding.ErrLacks)
	}
	key = binding.ThreeKeys(c, name, key)
	c.Do(native.Zero, "gcry_cipher_setkey", handle.Word(), key.At(), key.Len())
	return handle.Word(), mode
}

// crypt encrypts or decrypts. The library takes a null input to mean in place.
func crypt(c *binding.Cell, handle native.Word, k binding.Keying, m binding.Message) native.Step {
	function := "gcry_cipher_encrypt"
	if k.Decrypting {
		function = "gcry_cipher_decrypt"
	}
	if m.In.At() == m.Out.At() {
		m.In = nil
	}
	return c.Step(native.Zero, function, handle, m.Out.At(), m.Out.Len(), m.In.At(), m.In.Len())
}

func cipher(c *binding.Cell, k binding.Keying) binding.Recipe {
	handle, mode := keyed(c, c.ID(), k.Key)
	if mode == binding.CTR {
		c.Do(native.Zero, "gcry_cipher_setctr", handle, k.IV.At(), k.IV.Len())
	} else if len(k.IV) > 0 {
		c.Do(native.Zero, "gcry_cipher_setiv", handle, k.IV.At(), k.IV.Len())
	}
	return func(m binding.Message) []native.Step { return []native.Step{crypt(c, handle, k, m)} }
}

func aead(c *binding.Cell, k binding.Keying) binding.Recipe {
	handle, mode := keyed(c, c.ID(), k.Key)
	step := func(function string, data native.Buffer) native.Step {
		return c.Step(native.Zero, function, handle, data.At(), data.Len())
	}
	control := func(command native.Word, data native.Buffer) native.Step {
		return c.Step(native.Zero, "gcry_cipher_ctl", handle, command, data.At(), data.Len())
	}
	return func(m binding.Message) []native.Step {
		nonce, associated := step("gcry_cipher_setiv", m.Nonce), step("gcry_cipher_authenticate", m.Associated)
		steps := []native.Step{nonce, associated}
		switch mode {
		case binding.CCM:
			steps = []native.Step{nonce, control(setCCMLengths, c.Words(m.In.Len(), m.Associated.Len(), m.Tag.Len())), associated}
		case binding.OCB:
			steps = append(steps, control(finalise, nil))
		case binding.GCMSIV:
			steps = []native.Step{control(reset, nil), nonce, associated}
			if k.Decrypting { // which checks the tag too
				return append(steps, control(setDecryptionTag, m.Tag), crypt(c, handle, k, m))
			}
		}
		if k.Decrypting {
			return append(steps, crypt(c, handle, k, m), step("gcry_cipher_checktag", m.Tag))
		}
		return append(steps, crypt(c, handle, k, m), step("gcry_cipher_gettag", m.Tag))
	}
}

func gmac(c *binding.Cell, k binding.Keying) binding.Recipe {
	handle, _ := keyed(c, "aes-128-gcm", k.Key)
	nonce := binding.GMACNonce(c)
	return func(m binding.Message) []native.Step {
		return []native.Step{
			c.Step(native.Zero, "gcry_cipher_setiv", handle, nonce.At(), nonce.Len()),
			c.Step(native.Zero, "gcry_cipher_authenticate", handle, m.In.At(), m.In.Len()),
			c.Step(native.Zero, "gcry_cipher_gettag", handle, m.Tag.At(), native.Word(k.Output)),
		}
	}
}
