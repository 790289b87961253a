package chacha20

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers are OpenSSL's. In the last two the counter carries, into a word that wraps in the last.
func TestKernels(t *testing.T) {
	const key = "2c70e12b7a0646f92279f427c7b38e7334d8e5389cff167a1dc30e73f826b683"
	text := strings.Repeat("5a", 72)
	kerneltest.Ciphers(t, Kernels(), kerneltest.Lengths{Step: 1},
		kerneltest.CipherAnswer{
			Key: key, IV: "010000000123456789abcdef02468ace", Plaintext: text,
			Ciphertext: "59109915d96f991080b549cfd8a62c039dea01335200b77d326786de50d0c3e56c8f06ca480ab3511c49da44e706637171413826fb44b1c6d7742b0c7139984bbbe89d40c379e58f",
		},
		kerneltest.CipherAnswer{
			Key: key, IV: "ffffffff0123456789abcdef02468ace", Plaintext: text,
			Ciphertext: "86f2f60fafb909ca46f52bf20e436ab8e39728e7c26b548bb1a4f376fd4dc5cdb5cde7dd62986af1d1844e3079d3c538b3669fab1041892ff7f72c8f197e28bd87a242168211d239",
		},
		kerneltest.CipherAnswer{
			Key: key, IV: "ffffffffffffffff89abcdef02468ace", Plaintext: text,
			Ciphertext: "8d29fbd6364cd53f1162b50f2e20c2815b136e5d5de88f12d29e25eae25c3af8108c7861bf4a9eddfce449a9522b539fb531e432e6df19cbbddf5ad8192aaf6dbe7af8e3bebcf139",
		},
	)
}

// Wherever in a batch or a call the counter wraps, the stream goes on as the next nonce's.
func TestCounterCarries(t *testing.T) {
	key, twin := kerneltest.Random(1, 32), kerneltest.Twin(t, Kernels())
	iv := func(counter uint64) []byte {
		return append(binary.LittleEndian.AppendUint64(nil, counter), "8 others"...)
	}
	kerneltest.Each(t, Kernels(), func(t *testing.T, k kernel.Kernel[kernel.NewCipher]) {
		for before := range uint64(34) {
			want := make([]byte, 3*WideBatchSize)
			for i := range uint64(len(want) / BlockSize) {
				block := want[i*BlockSize:][:BlockSize]
				twin(key, iv(1<<32-before+i), kernel.Encrypting).Crypt(block, block)
			}
			for _, callSize := range []int{7, 16, BlockSize, BatchSize, WideBatchSize, 1100, len(want)} {
				c, got := k.New(key, iv(1<<32-before), kernel.Encrypting), make([]byte, len(want))
				for part := range slices.Chunk(got, callSize) {
					c.Crypt(part, part)
				}
				if !bytes.Equal(got, want) {
					t.Fatalf("from %d blocks before the wrap, in calls of %d bytes: wrong keystream", before, callSize)
				}
			}
		}
	})
}

func BenchmarkKernels(b *testing.B) { kerneltest.BenchCiphers(b, Kernels(), 32, 16, kernel.Encrypting) }
