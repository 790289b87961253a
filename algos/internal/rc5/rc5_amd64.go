//go:build !purego

package rc5

import (
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assemblyKernels() block.Assembly {
	return block.Assembly{Blocks: []kernel.Kernel[block.NewBlocks]{{Name: "avx2", Needs: isa.AVX2, New: newBatches}}}
}

func newBatches(key []byte, direction kernel.Direction) kernel.Cipher {
	b := block.Batches[block.Vector]{Run: encryptAVX2, Size: 32 * 8, Least: 7 * 8, Few: newBlocks(key, direction)}
	for _, word := range schedule(key) {
		b.Keys = append(b.Keys, block.Repeat(word, 4))
	}
	if direction == kernel.Decrypting {
		b.Run = decryptAVX2
		slices.Reverse(b.Keys)
	}
	return b.New()
}
