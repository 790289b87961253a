//go:build !purego

package blowfish

import (
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Chains: []kernel.Kernel[block.NewChain]{{Name: "bmi1", Needs: isa.BMI1, New: newAssembly}},
	}
}

type assembly portable

func newAssembly(key, iv []byte) kernel.Cipher { return (*assembly)(newEncrypter(key, iv)) }

func (c *assembly) Crypt(dst, src []byte) { encryptBMI1(&c.s, &c.p, &c.chain, dst[:len(src)], src) }
