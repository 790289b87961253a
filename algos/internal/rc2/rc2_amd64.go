//go:build !purego

package rc2

import (
	"encoding/binary"
	"slices"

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
	keys [64]uint16
	// mash is the keys twice over: their low six bits, and then the whole words.
	mash struct {
		bits  [128]uint8
		words [128]uint16
	}
	chain [4]uint16
}

func newAssembly(key, iv []byte) kernel.Cipher {
	c := &assembly{keys: schedule(key)}
	for i := range c.mash.words {
		word := c.keys[i%len(c.keys)]
		c.mash.bits[i], c.mash.words[i] = uint8(word&63), word
	}
	for i := range c.chain {
		c.chain[i] = binary.LittleEndian.Uint16(iv[2*i:])
	}
	return c
}

func (c *assembly) Crypt(dst, src []byte) {
	encryptAMD64(&c.keys, &c.mash.bits[0], &c.chain, dst[:len(src)], src)
}

// newBatches lists what algos/_asm/rc2/batches.go reads.
func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	const tables, perTable = 8, 8
	b := block.Batches[block.Vector]{Run: encryptAVX2, Keys: make([]block.Vector, tables), Size: 32 * 8, Least: 3 * 8, Few: newBlocks(key, direction)}
	keys := schedule(key)
	for i, word := range keys {
		b.Keys = append(b.Keys, block.Repeat(uint32(word), 2))
		if i >= perTable {
			word ^= keys[i-perTable]
		}
		for lane := range 2 {
			binary.LittleEndian.PutUint16(b.Keys[i/perTable][16*lane+i%perTable*2:], word)
		}
	}
	if direction == kernel.Decrypting {
		b.Run = decryptAVX2
		slices.Reverse(b.Keys[tables:])
	}
	return b.New()
}
