//go:build !purego

package weierstrass

import "math/big"

const maxLanePairs = 10

// lanes is four numbers in signed limbs: by pair of limbs, then by number.
type lanes = [maxLanePairs][4][2]int32

// laneFormat converts between elements and the ladder's numbers, which have another Montgomery radix.
type laneFormat struct {
	width, limbs uint
	// A product with radix enters the ladder's form. Products with low and top take a number's lower limbs
	// and its top limb back, and topBias is what comes back for a top limb of 2^31.
	radix, low, top, topBias element
	third                    element // of one, in our own form
}

func newLaneFormat(c *Curve, prime *big.Int) laneFormat {
	f := laneFormat{width: 29}
	if c.bits > 256 {
		f.width = 28
	}
	f.limbs = (uint(c.bits) + 5 + f.width - 1) / f.width
	twoTo := func(power int) element {
		return fromBig(new(big.Int).Exp(big.NewInt(2), big.NewInt(int64(power)), prime))
	}
	ours, theirs := 64*c.field.limbs, int(f.width*f.limbs)
	f.radix, f.low, f.top = twoTo(theirs), twoTo(2*ours-theirs), twoTo(2*ours-int(f.width))
	f.topBias = c.product(element{1 << 31}, f.top)
	c.field.divide(&f.third, &c.field.one, &element{3})
	return f
}

func (c *Curve) setLane(to *lanes, lane int, x element) {
	f := &c.laneFormat
	c.mul(&x, &x, &f.radix)
	var padded [maxLimbs + 1]uint64
	copy(padded[:], x[:])
	var borrowed int64
	for i := range f.limbs {
		limb := int64(bitsAt(padded[:], i*f.width)&(1<<f.width-1)) + borrowed
		borrowed = (limb + 1<<(f.width-1)) >> f.width
		to[i/2][lane][i%2] = int32(limb - borrowed<<f.width)
	}
}

func (c *Curve) lane(from *lanes, lane int) element {
	f, top := &c.laneFormat, c.laneFormat.limbs-1
	var low element
	var carry int64
	for i := range top {
		carry += int64(from[i/2][lane][i%2])
		limb, word, shift := uint64(carry)&(1<<f.width-1), i*f.width/64, i*f.width%64
		low[word] |= limb << shift
		low[word+1] |= limb >> 1 >> (63 - shift)
		carry >>= f.width
	}
	high := element{uint64(carry + int64(from[top/2][lane][top%2]) + 1<<31)}
	return c.difference(c.sum(c.product(low, f.low), c.product(high, f.top)), f.topBias)
}
