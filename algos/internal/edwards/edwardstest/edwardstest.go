// Package edwardstest checks a curve's arithmetic against math/big, and its assembly against the portable
// formulas. Those are polynomials, so they must agree off the curve too, where limbs can be chosen.
package edwardstest

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"sslspeed/algos/internal/edwards"
	"sslspeed/algos/internal/kerneltest"
)

func toInt[E edwards.Element](x E) *big.Int {
	limbs := make([]uint64, len(x))
	for i := range limbs {
		limbs[i] = x[i]
	}
	return kerneltest.FromLimbs(limbs)
}

func toElement[E edwards.Element](value *big.Int) (x E) { return E(kerneltest.ToLimbs(value, len(x))) }

// elements returns carry-heavy numbers below a limit, and those around the prime.
func elements[E edwards.Element](spec edwards.Spec[E], limit *big.Int, n int) (all []E) {
	for _, x := range kerneltest.Residues(limit, n) {
		all = append(all, toElement[E](x))
	}
	for offset := range int64(3) {
		all = append(all, toElement[E](new(big.Int).Add(spec.Prime, big.NewInt(offset-1))))
	}
	return all
}

func looseLimit[E edwards.Element]() *big.Int {
	var x E
	return new(big.Int).Lsh(big.NewInt(1), uint(64*len(x)))
}

func congruent(x, y, prime *big.Int) bool {
	difference := new(big.Int).Sub(x, y)
	return difference.Mod(difference, prime).Sign() == 0
}

// Field checks the portable arithmetic, whose tight elements are below tightLimit.
func Field[E edwards.Element](t *testing.T, spec edwards.Spec[E], tightLimit *big.Int) {
	const small = 1<<24 - 1
	f, tight, loose := spec.Field, elements(spec, tightLimit, 70), elements(spec, looseLimit[E](), 70)
	for name, c := range map[string]struct {
		op     func(z, x, y *E)
		want   func(z, x, y *big.Int) *big.Int
		xs, ys []E
		limit  *big.Int
	}{
		"add": {f.Add, (*big.Int).Add, tight, tight, looseLimit[E]()},
		"sub": {f.Sub, (*big.Int).Sub, loose, tight, looseLimit[E]()},
		"mul": {f.Mul, (*big.Int).Mul, loose, loose, tightLimit},
		"mulAddSmall": {
			func(z, x, y *E) { f.MulAddSmall(z, x, small, y) },
			func(z, x, y *big.Int) *big.Int { return z.Add(z.Mul(x, big.NewInt(small)), y) }, loose, loose, tightLimit,
		},
		"square": {
			func(z, x, _ *E) { f.Square(z, x) }, func(z, x, _ *big.Int) *big.Int { return z.Mul(x, x) },
			elements(spec, looseLimit[E](), 3000), loose[:1], tightLimit,
		},
	} {
		for _, x := range c.xs {
			for _, y := range c.ys {
				z := x
				c.op(&z, &z, &y)
				if !congruent(toInt(z), c.want(new(big.Int), toInt(x), toInt(y)), spec.Prime) || toInt(z).Cmp(c.limit) >= 0 {
					t.Fatalf("%s(%x, %x) = %x", name, x, y, z)
				}
			}
		}
	}
}

// Limbs checks that code gives the portable formulas' very limbs, between guard pages.
func Limbs[E edwards.Element](t *testing.T, spec edwards.Spec[E], tightLimit *big.Int, code edwards.Limbs[E]) {
	type point = edwards.Point[E]
	r, twin := rand.New(rand.NewPCG(1, 2)), edwards.PortableLimbs(spec)
	tight, loose := elements(spec, tightLimit, 300), elements(spec, looseLimit[E](), 300)
	draw := func(from []E) (p point) {
		for i := range p {
			p[i] = from[r.IntN(len(from))]
		}
		return p
	}
	points, others := kerneltest.AtGuards(t, point{}), kerneltest.AtGuards(t, point{})
	for name, formula := range map[string]func(code edwards.Limbs[E], p, q *point, turn int){
		"mul":       func(code edwards.Limbs[E], p, q *point, _ int) { code.Mul(&p[3], &q[0], &q[3]) },
		"squareTwo": func(code edwards.Limbs[E], p, _ *point, turn int) { code.SquareTwo(p, 1+turn%3) },
		"ladder":    func(code edwards.Limbs[E], p, q *point, turn int) { code.Ladder(p, (*[2]E)(q[2:]), 1+turn%70) },
		"double":    func(code edwards.Limbs[E], p, _ *point, turn int) { code.Double(p, 1+turn%3) },
		"add":       func(code edwards.Limbs[E], p, q *point, turn int) { code.Add(p, q, uint64(turn/2%2)) },
		"addAffine": func(code edwards.Limbs[E], p, q *point, turn int) {
			code.AddAffine(p, (*[3]E)(q[1:]), uint64(turn/2%2))
		},
	} {
		for turn := range 1000 {
			p, q := &points[turn%2][0], &others[turn%2][0]
			*p, *q = draw(tight), draw(loose)
			want := *p
			formula(code, p, q, turn)
			formula(twin, &want, q, turn)
			if *p != want {
				t.Fatalf("%s, turn %d: got %x, want %x", name, turn, *p, want)
			}
		}
	}
}

// quads reads and makes the limbs of a Quad.
type quads[E edwards.Element, V edwards.Quad] struct {
	*rand.Rand
	prime *big.Int
}

func (q quads[E, V]) width(limb int) int {
	var v V
	return (q.prime.BitLen()/len(v) + 1 - limb%2) / 2
}

// bound is half the radix, and a two-hundredth more for the last carry.
func (q quads[E, V]) bound(limb int) int32 { return 1<<(q.width(limb)-1) + 1<<(q.width(limb)-1)/200 }

// draw returns limbs of up to so many times the bound. Most are at it, and a lane's may share one sign.
func (q quads[E, V]) draw(times int32) (v V) {
	for lane := range 4 {
		kind := q.IntN(4)
		for limb := range 2 * len(v) {
			most := times * q.bound(limb)
			value := []int32{most, -most, most * (q.Int32N(3) - 1), q.Int32N(2*most) - most}[kind]
			v[limb/2][lane] |= uint64(uint32(value)) << (limb % 2 * 32)
		}
	}
	return v
}

func (q quads[E, V]) read(v *V) (p edwards.Point[E], withinBounds bool) {
	withinBounds = true
	for lane := range p {
		value := new(big.Int)
		for limb := 2*len(*v) - 1; limb >= 0; limb-- {
			digit := int32((*v)[limb/2][lane] >> (limb % 2 * 32))
			withinBounds = withinBounds && max(digit, -digit) <= q.bound(limb)
			value.Lsh(value, uint(q.width(limb))).Add(value, big.NewInt(int64(digit)))
		}
		p[lane] = toElement[E](value.Mod(value, q.prime))
	}
	return p, withinBounds
}

// Lanes checks that code agrees with the portable formulas on the largest limbs, between guard pages.
func Lanes[E edwards.Element, V edwards.Quad](t *testing.T, spec edwards.Spec[E], code edwards.Lanes[V]) {
	type point = edwards.Point[E]
	var zero V
	r, twin := quads[E, V]{rand.New(rand.NewPCG(3, 4)), spec.Prime}, edwards.PortableLimbs(spec)
	lanewise := func(p, q *point) {
		for i := range p {
			twin.Mul(&p[i], &p[i], &q[i])
		}
	}
	firsts, seconds := kerneltest.AtGuards(t, zero), kerneltest.AtGuards(t, zero)
	for name, c := range map[string]struct {
		pTimes, qTimes int32
		both           func(p, q *V, want, plainQ *point, turn int)
	}{
		"mul": {4, 3, func(p, q *V, want, plainQ *point, _ int) {
			code.Mul(p, p, q)
			lanewise(want, plainQ)
		}},
		"square": {2, 1, func(p, _ *V, want, _ *point, _ int) {
			code.Square(p, 1)
			lanewise(want, want)
		}},
		"ladder": {1, 1, func(p, q *V, want, plainQ *point, turn int) {
			for i := range len(*q) {
				(*q)[i][2] = uint64(max(1-i, 0))
			}
			inputs := [2]E{plainQ[3], plainQ[0]}
			code.Ladder(p, q, &inputs[1][0], 1+turn%70)
			twin.Ladder(want, &inputs, 1+turn%70)
		}},
		"double": {1, 1, func(p, _ *V, want, _ *point, turn int) {
			code.Double(p, 1+turn%3)
			twin.Double(want, 1+turn%3)
		}},
		"prepare": {1, 1, func(p, q *V, want, plainQ *point, _ int) {
			code.Prepare(p, p, q)
			x, y := want[0], want[1]
			spec.Field.Sub(&want[0], &y, &x)
			spec.Field.Add(&want[1], &y, &x)
			want[2], want[3] = want[3], want[2]
			lanewise(want, plainQ)
		}},
		"add": {1, 1, func(p, q *V, want, plainQ *point, turn int) {
			code.Add(p, q, uint64(turn/2%2))
			twin.Add(want, plainQ, uint64(turn/2%2))
		}},
	} {
		for turn := range 300 {
			p, q := &firsts[turn%2][0], &seconds[turn%2][0]
			*p, *q = r.draw(c.pTimes), r.draw(c.qTimes)
			want, _ := r.read(p)
			plainQ, _ := r.read(q)
			c.both(p, q, &want, &plainQ, turn)
			got, withinBounds := r.read(p)
			for i := range got {
				if !withinBounds || !congruent(toInt(got[i]), toInt(want[i]), spec.Prime) {
					t.Fatalf("%s, turn %d: got %x, want %x; within bounds: %v", name, turn, got, want, withinBounds)
				}
			}
		}
	}
	for i, row := range kerneltest.AtGuards(t, r.draw(1), r.draw(1), r.draw(1)) {
		for index := range row {
			code.Pick(&firsts[i][0], row, uint8(index))
			if firsts[i][0] != row[index] {
				t.Errorf("entry %d was not picked", index)
			}
		}
	}
}
