//go:build !purego

package mont

import (
	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
)

func assembly() []kernel.Kernel[Engine] {
	const needsADX = isa.ADX | isa.BMI1 | isa.BMI2
	adx := Engine{limbs: adxLimbs, newMultiplier: newADX, gather: gatherGeneric}
	return []kernel.Kernel[Engine]{
		{Name: "ifma-adx", Origin: kernel.Assembly, Needs: isa.AVX2 | isa.AVX512 | isa.IFMA | needsADX, New: withIFMA(adx)},
		{Name: "avx2-adx", Origin: kernel.Assembly, Needs: isa.AVX2 | needsADX, New: withAVX2(adx)},
		{Name: "avx2", Origin: kernel.Assembly, Needs: isa.AVX2, New: withAVX2(portable())},
		{Name: "adx", Origin: kernel.Assembly, Needs: needsADX, New: adx},
	}
}

// withAVX2 takes an engine's powers over to vectors, at the lengths where they win.
func withAVX2(e Engine) Engine {
	return Engine{
		limbs:         func(atLeast int) int { return (e.limbs(atLeast) + vectorLanes - 1) &^ (vectorLanes - 1) },
		newMultiplier: e.newMultiplier,
		gather:        func(z, table Nat, index uint) { gatherAVX2(z, table, index, index) },
		newRing:       newFoldingRing,
		ringHasMatrix: true,
		newPair:       newFoldingPair,
	}
}

// withIFMA is withAVX2 for AVX-512.
func withIFMA(e Engine) Engine {
	e.newRing, e.newPair = newIFMARing, newIFMAPair
	e.gather = func(z, table Nat, index uint) {
		if len(z)%ifmaLanes == 0 {
			gatherAVX512(z, table, index, index)
		} else {
			gatherAVX2(z, table, index, index)
		}
	}
	return e
}

func adxLimbs(atLeast int) int {
	if atLeast <= 4 {
		return 4
	}
	return (atLeast + 7) &^ 7
}

func newADX(m Nat) multiplier {
	switch len(m) {
	case 4:
		return adx4{newGeneric(m)}
	case 8:
		return adx8{newGeneric(m)}
	}
	return strips{newGeneric(m)}
}

type (
	adx4 struct{ *generic }
	adx8 struct{ *generic }
)

func (a adx4) mul(z, x, y Nat)            { mul4(&z[0], &x[0], &y[0], &a.m[0], a.inverse) }
func (a adx4) square(z, x Nat, times int) { square4(&z[0], &x[0], &a.m[0], a.inverse, times) }
func (a adx8) mul(z, x, y Nat)            { mul8(&z[0], &x[0], &y[0], &a.m[0], a.inverse) }
func (a adx8) square(z, x Nat, times int) { square8(&z[0], &x[0], &a.m[0], a.inverse, times) }
