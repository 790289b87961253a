package kerneltest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

// BenchHashes benchmarks every kernel of a digest.
func BenchHashes(b *testing.B, kernels []kernel.Kernel[kernel.NewHash]) {
	benchSizes(b, kernels, func(newHash kernel.NewHash, message []byte) func() {
		h, out := newHash(), make([]byte, 64)
		return func() { h.Finish(out, message) }
	})
}

// BenchMACs benchmarks every kernel of a MAC.
func BenchMACs(b *testing.B, kernels []kernel.Kernel[kernel.NewMAC], keySize int) {
	benchSizes(b, kernels, func(newMAC kernel.NewMAC, message []byte) func() {
		h, out := newMAC(Random(1, keySize)), make([]byte, 64)
		return func() { h.Finish(out, message) }
	})
}

// BenchCiphers benchmarks every kernel of a cipher in one direction.
func BenchCiphers(b *testing.B, kernels []kernel.Kernel[kernel.NewCipher], keySize, ivSize int, direction kernel.Direction) {
	benchSizes(b, kernels, func(newCipher kernel.NewCipher, text []byte) func() {
		c := newCipher(Random(1, keySize), Random(2, ivSize), direction)
		return func() { c.Crypt(text, text) }
	})
}

// BenchAEADs benchmarks sealing with every kernel of an AEAD.
func BenchAEADs(b *testing.B, kernels []kernel.Kernel[kernel.NewAEAD], keySize int) {
	benchSizes(b, kernels, func(newAEAD kernel.NewAEAD, text []byte) func() {
		aead := newAEAD(Random(1, keySize))
		nonce, associated := Random(2, aead.NonceSize()), Random(3, 13)
		text = slices.Grow(text, aead.Overhead())
		return func() { aead.Seal(text[:0], nonce, text, associated) }
	})
}

// BenchOperations benchmarks every kernel of a public-key algorithm.
func BenchOperations(b *testing.B, kernels []kernel.Kernel[kernel.NewOperation], operations ...kernel.Operation) {
	for _, k := range runnable(kernels) {
		for _, op := range operations {
			b.Run(k.Name+"/"+string(op), func(b *testing.B) {
				once, err := k.New(op)
				if err != nil {
					b.Fatal(err)
				}
				Bench(b, 0, func() {
					if err := once(); err != nil {
						b.Fatal(err)
					}
				})
			})
		}
	}
}

func runnable[F any](kernels []kernel.Kernel[F]) []kernel.Kernel[F] {
	return slices.DeleteFunc(slices.Clone(kernels), func(k kernel.Kernel[F]) bool { return !k.Runs(isa.Host()) })
}

func benchSizes[F any](b *testing.B, kernels []kernel.Kernel[F], open func(F, []byte) func()) {
	for _, k := range runnable(kernels) {
		for _, size := range []int{16, 256, 8192} {
			b.Run(fmt.Sprintf("%s/%d", k.Name, size), func(b *testing.B) { Bench(b, size, open(k.New, Random(0, size))) })
		}
	}
}

// Bench times an operation on size bytes, or on none. Beside the mean it reports the "quiet" rate,
// the ninth decile of short slices, which other load on the machine hardly moves.
func Bench(b *testing.B, size int, operation func()) {
	const slice = 100 * time.Microsecond
	b.SetBytes(int64(size))
	b.ResetTimer()
	var rates []float64
	for left, batch := b.N, 1; left > 0; {
		n, start := min(batch, left), time.Now()
		for range n {
			operation()
		}
		took := time.Since(start)
		left -= n
		rates = append(rates, float64(n)/max(took, 1).Seconds())
		if took < slice {
			batch *= 2
		}
	}
	slices.Sort(rates)
	quiet := rates[len(rates)*9/10]
	if size == 0 {
		b.ReportMetric(quiet, "quiet-op/s")
	} else {
		b.ReportMetric(quiet*float64(size)/1e6, "quiet-MB/s")
	}
}
