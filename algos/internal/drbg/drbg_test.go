package drbg

import (
	"bytes"
	"fmt"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
)

// answers are successive outputs of OpenSSL's CTR-DRBG from the seed 00 01 … 2f: the length, and the last bytes.
var answers = []struct {
	length int
	end    string
}{
	{16, "061550234d158c5ec95595fe04ef7a25"},
	{1, "7b"},
	{17, "ec6ea3d21d6de4735faf52be2262b988"},
	{32, "f9df9a893ed1cd928d14ea0d925d6b9d"},
	{4097, "4ee06bd175f39a53fc611fbf60ab8d7a"},
	{65536, "d965e7477c21ed996895f7e72b09f0e9"},
	{140001, "727c43c7b6984f71d27f513bf9e72bdb"},
	{16, "2d85396f584857013695ed42f9dd206d"},
}

func TestAnswers(t *testing.T) {
	seed := make([]byte, seedSize)
	for i := range seed {
		seed[i] = byte(i)
	}
	kerneltest.Each(t, Kernels(), func(t *testing.T, k kernel.Kernel[kernel.NewGenerator]) {
		g := k.New(seed)
		for _, a := range answers {
			out := make([]byte, a.length)
			g.Generate(out)
			if !bytes.HasSuffix(out, kerneltest.Hex(a.end)) {
				t.Fatalf("%d bytes do not end in %s", a.length, a.end)
			}
		}
	})
}

func TestAgreesWithPortable(t *testing.T) {
	seed, room := kerneltest.Random(1, seedSize), kerneltest.Guarded(t, 600)
	kerneltest.Each(t, Kernels(), func(t *testing.T, k kernel.Kernel[kernel.NewGenerator]) {
		g, twin := k.New(seed), kerneltest.Twin(t, Kernels())(seed)
		for n := range 600 {
			got, want := room[len(room)-n:], make([]byte, n)
			twin.Generate(want)
			g.Generate(got)
			if !bytes.Equal(got, want) {
				t.Fatalf("%d bytes: differs from the portable kernel", n)
			}
		}
		if n := testing.AllocsPerRun(5, func() { g.Generate(room) }); n != 0 {
			t.Errorf("%v allocations per request", n)
		}
	})
}

func BenchmarkGenerate(b *testing.B) {
	for _, k := range Kernels() {
		if !k.Runs(isa.Host()) {
			continue
		}
		for _, size := range []int{16, 256, 8192} {
			g, out := k.New(kerneltest.Random(1, seedSize)), make([]byte, size)
			b.Run(fmt.Sprintf("%s/%d", k.Name, size), func(b *testing.B) { kerneltest.Bench(b, size, func() { g.Generate(out) }) })
		}
	}
}
