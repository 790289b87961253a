package libgcrypt

import (
	"encoding/binary"
	"runtime"

	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/native"
)

// Password implements binding.Library.
func (Library) Password(c *binding.Cell, p binding.Password) binding.Action {
	const pbkdf2, scrypt, argon2, argon2id = 34, 48, 64, 2
	derive := func(algorithm, variant, iterations native.Word) binding.Action {
		return p.Action(c.Step(native.Zero, "gcry_kdf_derive",
			p.Text.At(), p.Text.Len(), algorithm, variant, p.Salt.At(), p.Salt.Len(), iterations, p.Out.Len(), p.Out.At()))
	}
	switch {
	case c.ID() == "argon2id":
		handle, costs := c.Words(0), []native.Word{p.Out.Len(), p.Cost["t"], p.Cost["m"], p.Cost["p"]}
		return p.Action(
			c.Step(native.Zero, "gcry_kdf_open", handle.At(), argon2, argon2id, longs(c, costs).At(), native.Word(len(costs)),
				p.Text.At(), p.Text.Len(), p.Salt.At(), p.Salt.Len(), 0, 0, 0, 0),
			c.Through(native.Zero, "gcry_kdf_compute", handle, 0, 0),
			c.Through(native.Zero, "gcry_kdf_final", handle, p.Out.Len(), p.Out.At()),
			c.Through(native.Always, "gcry_kdf_close", handle, 0, 0))
	case c.ID() == "scrypt" && p.Cost["r"] == 8: // it has no other
		return derive(scrypt, p.Cost["n"], p.Cost["p"])
	case p.Cost["iterations"] > 0:
		return derive(pbkdf2, find(c, "md", digestName(c.Base())), p.Cost["iterations"])
	}
	return binding.Action{}
}

// longs returns an array of C's unsigned long, which has only 32 bits on Windows.
func longs(c *binding.Cell, values []native.Word) native.Buffer {
	if runtime.GOOS != "windows" {
		return c.Words(values...)
	}
	var data []byte
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return c.Bytes(data)
}
