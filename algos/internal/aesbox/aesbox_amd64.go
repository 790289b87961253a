//go:build !purego

package aesbox

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

const batch = 32 * 16

// Routine runs whole batches of 32 blocks.
type Routine = func(keys []block.Vector, dst, src []byte)

// Cipher is a cipher whose S-boxes run on AES's instructions.
type Cipher struct {
	VAES, NI             Routine
	DoubleVAES, DoubleNI Routine // take twice the batch, and may be nil
	Keys                 func(key []byte, direction kernel.Direction) Keys
	Few                  block.NewBlocks // for fewer than Least blocks
	Least                int
}

// Kernels lists the cipher's two kernels.
func (c Cipher) Kernels() []kernel.Kernel[block.NewBlocks] {
	const needs = isa.AES | isa.AVX2 | isa.BMI1 | isa.BMI2
	on := func(run, double Routine) block.NewBlocks {
		return func(key []byte, direction kernel.Direction) kernel.Cipher {
			keys := c.Keys(key, direction)
			single := block.Batches[block.Vector]{Run: run, Keys: keys, Size: batch, Least: c.Least * 16, Few: c.Few(key, direction)}.New()
			if double == nil {
				return single
			}
			return block.Batches[block.Vector]{Run: double, Keys: keys, Size: 2 * batch, Least: batch + c.Least*16, Few: single}.New()
		}
	}
	return []kernel.Kernel[block.NewBlocks]{
		{Name: "vaes", Needs: needs | isa.VAES, New: on(c.VAES, c.DoubleVAES)},
		{Name: "aes-ni", Needs: needs, New: on(c.NI, c.DoubleNI)},
	}
}
