//go:build !purego

package rc2

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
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
