//go:build !purego

package idea

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Blocks: []kernel.Kernel[block.NewBlocks]{{Name: "avx2", Needs: isa.AVX2, New: newBatches}},
		Chains: []kernel.Kernel[block.NewChain]{{Name: "amd64", New: newAssembly}},
	}
}

type assembly struct {
	keys  [len(subkeys{})]uint64
	chain [4]uint16
}

func newAssembly(key, iv []byte) kernel.Cipher {
	c := &assembly{keys: schedule(key, kernel.Encrypting).fractions()}
	for i := range c.chain {
		c.chain[i] = binary.BigEndian.Uint16(iv[2*i:])
	}
	return c
}

func (c *assembly) Crypt(dst, src []byte) { encryptAMD64(&c.keys, &c.chain, dst[:len(src)], src) }

// newBatches lists what algos/_asm/idea/batches.go reads: 1, and then the keys, each factor with 1 minus it.
func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	keys := []block.Vector{block.Repeat(1, 2)}
	for i, word := range schedule(key, direction) {
		keys = append(keys, block.Repeat(uint32(word), 2))
		if multiplies(i) {
			keys = append(keys, block.Repeat(1-uint32(word), 2))
		}
	}
	return block.Batches[block.Vector]{Run: cryptAVX2, Keys: keys, Size: 32 * 8, Least: 3 * 8, Few: newBlocks(key, direction)}.New()
}
