package poly1305

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
	"testing"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// The answers are OpenSSL's.
func TestKernels(t *testing.T) {
	kerneltest.MACs(t, Kernels(), kerneltest.Hex("2c70e12b7a0646f92279f427c7b38e7334d8e5389cff167a1dc30e73f826b683"),
		kerneltest.HashAnswer{Message: "", Digest: "34d8e5389cff167a1dc30e73f826b683"},
		kerneltest.HashAnswer{Message: "abc", Digest: "305d4c9343e191c4e8c77b044f5770c6"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "1eab20acea0029785685795bce02405f"},
	)
}

// Random data hardly ever fills a limb or lands between 2^130 - 5 and 2^130.
func TestCarries(t *testing.T) {
	kerneltest.Each(t, Kernels(), func(t *testing.T, k kernel.Kernel[kernel.NewMAC]) {
		for _, r := range [][2]uint64{{0, 0}, {1, 0}, {2, 0}, {0, 4}, {1<<64 - 1, 1<<64 - 1}} {
			key := bytes.Repeat([]byte{0xff}, KeySize)
			binary.LittleEndian.PutUint64(key[0:], r[0])
			binary.LittleEndian.PutUint64(key[8:], r[1])
			mac, got := k.New(key), make([]byte, BlockSize)
			for _, n := range []int{1, 15, 16, 32, 48, 64, 255, 384, 512, 640, 655, 752, 1024, 1040, 4096} {
				for first := range byte(8) {
					message := bytes.Repeat([]byte{0xff}, n)
					message[0] -= first
					mac.Finish(got, message)
					if want := byDefinition(key, message); !bytes.Equal(got, want) {
						t.Fatalf("r %x, %d bytes from %#x: got %x, want %x", r, n, message[0], got, want)
					}
				}
			}
		}
	})
}

func byDefinition(key, message []byte) []byte {
	number := func(littleEndian []byte) *big.Int {
		digits := slices.Clone(littleEndian)
		slices.Reverse(digits)
		return new(big.Int).SetBytes(digits)
	}
	prime := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 130), big.NewInt(5))
	r, h := number(key[:16]), new(big.Int)
	r.And(r, number(kerneltest.Hex("ffffff0ffcffff0ffcffff0ffcffff0f")))
	for block := range slices.Chunk(message, BlockSize) {
		h.Add(h, number(append(block, 1))).Mul(h, r).Mod(h, prime)
	}
	tag := h.Add(h, number(key[16:])).FillBytes(make([]byte, BlockSize+1))
	slices.Reverse(tag)
	return tag[:BlockSize]
}

func BenchmarkKernels(b *testing.B) { kerneltest.BenchMACs(b, Kernels(), KeySize) }
