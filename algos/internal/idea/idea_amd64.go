//go:build !purego

package idea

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
