//go:build !purego

package des

import (
	"encoding/binary"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Blocks: []kernel.Kernel[block.NewBlocks]{{Name: "bit-sliced", Needs: isa.AVX2 | isa.BMI1 | isa.BMI2, New: newBatches}},
		Chains: []kernel.Kernel[block.NewChain]{{Name: "avx2", Needs: isa.AVX2 | isa.BMI1 | isa.BMI2, New: newAssembly}},
	}
}

type assembly struct {
	boxes  *Boxes
	passes []pass
	chain  [2]uint64
}

func newAssembly(key, iv []byte) kernel.Cipher {
	left, right := Split(Permute(binary.BigEndian.Uint64(iv)))
	return &assembly{SharedBoxes(), foldedSchedule(key, kernel.Encrypting), [2]uint64{left, right}}
}

func (c *assembly) Crypt(dst, src []byte) {
	encryptAVX2(&c.boxes[0][0][0], &c.passes[0][0], &c.passes[len(c.passes)-1][0], &c.chain, dst[:len(src)], src)
}
