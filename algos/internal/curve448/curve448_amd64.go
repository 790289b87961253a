//go:build !purego

package curve448

import (
	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

var lanesCode = edwards.Lanes[[8][4]uint64]{
	Mul: mulAVX2, Square: squareAVX2, Ladder: ladderAVX2, Double: doubleAVX2, Prepare: prepareAVX2, Add: addAVX2,
	Pick: pickAVX2, AddAndPick: addAndPickAVX2, Width: 5,
}

func assembly() []kernel.Kernel[func() edwards.Curve] {
	with := func(name string, features isa.Set) kernel.Kernel[func() edwards.Curve] {
		return kernel.Kernel[func() edwards.Curve]{Name: name, Needs: features, New: func() edwards.Curve {
			c := edwards.New(spec(), features)
			edwards.UseLanes(c, lanesCode)
			return c
		}}
	}
	return []kernel.Kernel[func() edwards.Curve]{with("avx2-adx", isa.AVX2|isa.ADX|isa.BMI1|isa.BMI2), with("avx2", isa.AVX2)}
}
