//go:build !purego

package aesbox

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// Routine runs whole batches of 32 blocks of 16 bytes.
type Routine = func(keys []block.Vector, dst, src []byte)

// Cipher is a cipher whose S-boxes run on AES's instructions.
type Cipher struct {
	VAES, NI Routine
	Keys     func(key []byte, direction kernel.Direction) Keys
	Few      block.NewBlocks // for fewer than Least blocks
	Least    int
}

// Kernels lists the cipher's two kernels.
func (c Cipher) Kernels() []kernel.Kernel[block.NewBlocks] {
	const needs = isa.AES | isa.AVX2 | isa.BMI1 | isa.BMI2
	on := func(run Routine) block.NewBlocks {
		return func(key []byte, direction kernel.Direction) kernel.Cipher {
			return block.Batches[block.Vector]{Run: run, Keys: c.Keys(key, direction), Size: 32 * 16, Least: c.Least * 16, Few: c.Few(key, direction)}.New()
		}
	}
	return []kernel.Kernel[block.NewBlocks]{
		{Name: "vaes", Needs: needs | isa.VAES, New: on(c.VAES)},
		{Name: "aes-ni", Needs: needs, New: on(c.NI)},
	}
}
