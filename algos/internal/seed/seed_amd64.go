//go:build !purego

package seed

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/feistel"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Chains: []kernel.Kernel[block.NewChain]{{Name: "bmi2", Needs: isa.BMI1 | isa.BMI2, New: newAssembly}},
	}
}

// assembly holds every half block premixed: its lower word is the XOR of both.
type assembly struct {
	boxes *boxes
	keys  [rounds + 2]uint64
	chain [2]uint64
}

func premix(half uint64) uint64 { return half ^ half>>32 }

func newAssembly(key, iv []byte) kernel.Cipher {
	keys, chain := schedule(key, kernel.Encrypting), block.Load(iv)
	c := &assembly{boxes: sharedBoxes(), chain: [2]uint64{premix(chain.Left), premix(chain.Right)}}
	for i, word := range feistel.Fold(keys) {
		c.keys[i] = premix(word)
	}
	return c
}

func (c *assembly) Crypt(dst, src []byte) {
	encryptBMI2((*[4][256]uint32)(c.boxes), &c.keys, &c.chain, dst[:len(src)], src)
}
