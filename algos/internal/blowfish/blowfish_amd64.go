//go:build !purego

package blowfish

import (
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Blocks: []kernel.Kernel[block.NewBlocks]{{Name: "bmi2", Needs: isa.BMI1 | isa.BMI2, New: newBatches}},
		Chains: []kernel.Kernel[block.NewChain]{{Name: "bmi1", Needs: isa.BMI1, New: newAssembly}},
	}
}

type assembly portable

func newAssembly(key, iv []byte) kernel.Cipher { return (*assembly)(newEncrypter(key, iv)) }

func (c *assembly) Crypt(dst, src []byte) { encryptBMI1(&c.s, &c.p, &c.chain, dst[:len(src)], src) }

func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	k := keyed(key, direction)
	keys := slices.Concat(k.s[0][:], k.s[1][:], k.s[2][:], k.s[3][:], k.p[:])
	return block.Batches[uint32]{Run: cryptBMI2, Keys: keys, Size: 4 * 8, Least: 3 * 8, Few: block.Pairs64(k.cryptPair)}.New()
}
