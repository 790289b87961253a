package safegcd

import (
	"crypto/elliptic"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kerneltest"
)

func primes() []*big.Int {
	all := []*big.Int{new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))}
	all = append(all, big.NewInt(65537), new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 64*maxWords), big.NewInt(789)))
	for _, curve := range []elliptic.Curve{elliptic.P224(), elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		all = append(all, curve.Params().P, curve.Params().N)
	}
	return all
}

func TestDivide(t *testing.T) {
	for _, prime := range primes() {
		n, divisors := (prime.BitLen()+63)/64, kerneltest.Residues(prime, 300)
		for bit := range uint(prime.BitLen()) {
			power := new(big.Int).Lsh(big.NewInt(1), bit)
			divisors = append(divisors, power, new(big.Int).Sub(prime, power))
		}
		for _, features := range []isa.Set{0, isa.Host()} {
			m := New(prime, features)
			for i, divisor := range divisors {
				dividend, want := divisors[(7*i+1)%len(divisors)], new(big.Int)
				if want.ModInverse(divisor, prime) != nil {
					want.Mul(want, dividend).Mod(want, prime)
				}
				got := kerneltest.ToLimbs(divisor, n)
				m.Divide(got, kerneltest.ToLimbs(dividend, n), got)
				if kerneltest.FromLimbs(got).Cmp(want) != 0 {
					t.Fatalf("with %v, %x / %x mod %x = %x, want %x", features.Names(), dividend, divisor, prime, got, want)
				}
			}
		}
	}
}

func TestInvertAnyLength(t *testing.T) {
	for size := 1; size < 300; size += 1 + size/8 {
		odd := new(big.Int).SetBytes(kerneltest.Random(size, size))
		odd.SetBit(odd, 0, 1).SetBit(odd, 3, 1)
		for _, features := range []isa.Set{0, isa.Host()} {
			inverter := NewInverter(odd, features)
			for _, x := range kerneltest.Residues(odd, 12) {
				got := kerneltest.ToLimbs(x, inverter.Words())
				inverter.Invert(got)
				if want := new(big.Int).ModInverse(x, odd); want != nil && kerneltest.FromLimbs(got).Cmp(want) != 0 {
					t.Fatalf("with %v, 1 / %x mod %x = %x, want %x", features.Names(), x, odd, got, want)
				}
			}
		}
	}
}

// The bound on the number of steps holds only for the very steps that the paper defines.
func TestRunFollowsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		twoDelta, f, g := 2*random.Int64N(40)-39, random.Int64N(1<<40)|1, random.Int64N(1<<20)<<random.IntN(20)
		matrix, gotDelta := run(twoDelta, f, g)
		gotF, gotG := matrix.apply(f, g)
		for range runSteps {
			if twoDelta > 0 && g&1 == 1 {
				twoDelta, f, g = 2-twoDelta, g, (g-f)/2
			} else {
				twoDelta, g = 2+twoDelta, (g+g&1*f)/2
			}
		}
		if gotDelta != twoDelta || gotF != f<<runSteps || gotG != g<<runSteps {
			t.Fatalf("got (%d, %d, %d), want (%d, %d, %d)", gotDelta, gotF>>runSteps, gotG>>runSteps, twoDelta, f, g)
		}
	}
}

func TestBatchesMatchTheirTwin(t *testing.T) {
	for _, prime := range primes() {
		m := New(prime, isa.Host())
		want := make(column, m.vWords+1)
		for i, word := range m.words {
			want[i] = [2]uint64{word, word / 3}
		}
		want[0] = [2]uint64{want[0][0] << (m.padBits + gapBits), want[0][1]<<(m.padBits+gapBits) | 1<<m.padBits}
		copies := kerneltest.AtGuards(t, want...)
		m.runBatchesGeneric(want)
		for _, fg := range copies {
			m.runBatches(fg)
			if !slices.Equal(fg, want) {
				t.Errorf("got %x, want %x", fg, want)
			}
		}
	}
}

func BenchmarkDivide(b *testing.B) {
	for name, features := range map[string]isa.Set{"portable": 0, "host": isa.Host()} {
		m, x := New(elliptic.P256().Params().N, features), []uint64{1, 2, 3, 4}
		b.Run(name, func(b *testing.B) { kerneltest.Bench(b, 0, func() { m.Divide(x, x, x) }) })
	}
}
