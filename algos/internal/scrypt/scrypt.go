// Package scrypt is the password hash scrypt (RFC 7914).
package scrypt

import (
	"context"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"golang.org/x/crypto/scrypt"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/pages"
)

const (
	blockSize = 64
	// widest bounds r and p, so that the steps that cannot be interrupted stay short.
	widest = 1024
)

// block is Salsa20's matrix by diagonals, which is how vectors hold it: see diagonal.
type block = [16]uint32

// diagonal returns which of the standard's words is word i of a block.
func diagonal(i int) int { return (i&^3 + 5*(i&3)) % 16 }

// mixer sets dst to scryptBlockMix of x XOR y (section 4). All have 2r blocks, and dst is apart from both.
type mixer func(dst, x, y []block)

// Scheme describes scrypt.
func Scheme() kernel.PasswordScheme {
	return kernel.PasswordScheme{
		Parameters: []kernel.Parameter{
			{Name: "n", Least: 2, Most: 1 << 30, Usual: 1 << 14, Trial: 256},
			{Name: "r", Least: 1, Most: widest, Usual: 8, Trial: 3},
			{Name: "p", Least: 1, Most: widest, Usual: 1, Trial: 2},
		},
		Size: 32,
		Kernels: func() []kernel.Kernel[kernel.HashPassword] {
			portable := kernel.NewPortable[kernel.HashPassword](mixer(mixGeneric).hash)
			return append(assembly(), portable, kernel.NewStandard[kernel.HashPassword](standard, 0))
		},
		Steps:          func(c kernel.Cost) float64 { return float64(c["n"]) * float64(c["r"]) * float64(c["p"]) },
		Memory:         func(c kernel.Cost) int64 { return 2 * blockSize * int64(c["r"]) * int64(c["n"]+c["p"]-1) },
		Check:          check,
		StandardRunsOn: true,
	}
}

func check(c kernel.Cost) error {
	switch {
	case bits.OnesCount(uint(c["n"])) != 1:
		return errors.New("n must be a power of two")
	case c["r"] == 1 && c["n"] >= 1<<16: // section 2 wants n under 2^(16r)
		return errors.New("n must be under 65536 for r=1")
	}
	return nil
}

func standard(_ context.Context, out, password, salt []byte, cost kernel.Cost) error {
	key, err := scrypt.Key(password, salt, cost["n"], cost["r"], cost["p"], len(out))
	copy(out, key)
	return err
}

// spares counts the rows that follow the table: two to work in, and one of zeros.
const spares = 3

// hash follows section 6.
func (mix mixer) hash(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
	n, width := cost["n"], 2*cost["r"]
	mixed, err := pbkdf2.Key(sha256.New, string(password), salt, 1, cost["p"]*width*blockSize)
	if err != nil {
		return err
	}
	err = pages.With(ctx, int64(n+spares)*int64(width), func(table []block) error {
		for part := range slices.Chunk(mixed, width*blockSize) {
			if err := mix.throughTable(ctx, part, table, n); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	key, err := pbkdf2.Key(sha256.New, string(password), mixed, 1, len(out))
	copy(out, key)
	return err
}

// throughTable is scryptROMix (section 5), in place.
func (mix mixer) throughTable(ctx context.Context, data []byte, table []block, n int) error {
	width := len(data) / blockSize
	row := func(i int) []block { return table[i*width:][:width] }
	word := func(i int) []byte { return data[i/16*blockSize+4*diagonal(i%16):] }
	x, next, zeros := row(n), row(n+1), row(n+2)
	for i := range 16 * width {
		table[i/16][i%16] = binary.LittleEndian.Uint32(word(i))
	}
	for i := range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		mix(row(i+1), row(i), zeros)
	}
	for range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		mix(next, x, row(int(x[width-1][0]&uint32(n-1))))
		x, next = next, x
	}
	for i := range 16 * width {
		binary.LittleEndian.PutUint32(word(i), x[i/16][i%16])
	}
	return nil
}
