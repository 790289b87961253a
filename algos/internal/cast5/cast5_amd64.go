//go:build !purego

package cast5

import (
	"encoding/binary"
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Blocks: []kernel.Kernel[block.NewBlocks]{{Name: "bmi2", Needs: isa.BMI2, New: newBatches}},
		Chains: []kernel.Kernel[block.NewChain]{{Name: "bmi1", Needs: isa.BMI1, New: newAssembly}},
	}
}

type assembly struct {
	masks     [rounds]uint32
	rotations [rounds][2]uint8
	chain     [2]uint32
}

func newAssembly(key, iv []byte) kernel.Cipher {
	keys := schedule(key)
	c := &assembly{masks: keys.mask, chain: [2]uint32{binary.BigEndian.Uint32(iv), binary.BigEndian.Uint32(iv[4:])}}
	for round, n := range keys.rotation {
		c.rotations[round] = [2]uint8{uint8(n + 10), uint8(n + 18)}
	}
	return c
}

func (c *assembly) Crypt(dst, src []byte) {
	encryptBMI1(&roundBoxes, &c.masks, &c.rotations, &c.chain, dst[:len(src)], src)
}

func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	b := block.Batches[uint32]{Run: encryptQuadsBMI2, Size: 4 * 8, Least: 3 * 8, Few: newBlocks(key, direction)}
	if direction == kernel.Decrypting {
		b.Run = decryptQuadsBMI2
	}
	keys := schedule(key)
	b.Keys = slices.Concat(roundBoxes[0][:], roundBoxes[1][:], roundBoxes[2][:], roundBoxes[3][:], keys.mask[:])
	for _, n := range keys.rotation {
		b.Keys = append(b.Keys, n+16)
	}
	return b.New()
}
