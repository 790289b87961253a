//go:build !purego

package sm4

import (
	"sync"

	"sslspeed/algos/internal/aesbox"
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/gf256"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{
		Blocks: aesbox.Cipher{
			VAES: cryptVAES, NI: cryptNI, DoubleVAES: cryptDoubleVAES, DoubleNI: cryptDoubleNI,
			Keys: batchKeys, Few: newFew, Least: 5,
		}.Kernels(),
		Chains: []kernel.Kernel[block.NewChain]{{Name: "bmi2", Needs: isa.BMI1 | isa.BMI2, New: newAssembly}},
	}
}

type assembly struct {
	boxes *boxes
	keys  [rounds]uint32
	chain [4]uint32
}

func newAssembly(key, iv []byte) kernel.Cipher {
	return &assembly{sharedBoxes(), schedule(key, kernel.Encrypting), words(iv)}
}

func newFew(key []byte, direction kernel.Direction) kernel.Cipher {
	return block.WithLone(16, &assembly{boxes: sharedBoxes(), keys: schedule(key, direction)}, newBlocks(key, direction))
}

func (c *assembly) Restart() { clear(c.chain[:]) }

func (c *assembly) Crypt(dst, src []byte) {
	encryptBMI2((*[4][256]uint32)(c.boxes), &c.keys, &c.chain, dst[:len(src)], src)
}

var wrapping = sync.OnceValue(func() aesbox.Wrapping { return sBox().OnForward() })

// undiffuse is L 31 times over, since 32 times over it is the identity.
func undiffuse(x uint32) uint32 {
	for range 31 {
		x = diffuse(x)
	}
	return x
}

func byteOf(word uint32, i int) byte { return byte(word >> (24 - 8*i)) }

// batchKeys lists what algos/_asm/sm4/batches.go reads. Each word carries an offset, chosen so that the three
// that a round adds up bring its key with them. A round trades one offset for the next through AES's key.
func batchKeys(key []byte, direction kernel.Direction) (list aesbox.Keys) {
	var offsets [rounds + 4]uint32
	for i, roundKey := range schedule(key, direction) {
		offsets[i+3] = roundKey ^ offsets[i+1] ^ offsets[i+2]
	}
	w := wrapping()
	plain, keyFor := w.Into.Inverse(), w.OutOf.Linear().Inverse()
	for place := range 2 {
		list.AddMap(w.OutOf.Then(func(y byte) byte { return byteOf(diffuse(uint32(y)<<24), place) }, w.Into.Linear()))
	}
	for i := range 16 {
		list.AddMap(gf256.Plus(byteOf(offsets[i/4], i%4)).Then(w.Into))
	}
	for round := range rounds {
		trade := undiffuse(offsets[round] ^ offsets[round+4])
		for i := range 4 {
			list.AddByte(keyFor(byteOf(trade, i)))
		}
	}
	for i := range 16 {
		list.AddMap(plain.Then(gf256.Plus(byteOf(offsets[rounds+3-i/4], i%4))))
	}
	return list
}
