// Package lattice has what ML-KEM and ML-DSA share: their polynomials, and strings of bit fields.
package lattice

import (
	"encoding/binary"
	"math/bits"

	"sslspeed/algos/internal/isa"
)

// N is the number of coefficients in a polynomial.
const N = 256

// Slack is how many bytes a buffer needs past a packed polynomial, for a vector to run over.
const Slack = 16

// Coefficient is ML-KEM's, or ML-DSA's.
type Coefficient interface{ int16 | int32 }

// Poly starts with a polynomial's coefficients. The rest is room for rejection sampling to run over.
type Poly[C Coefficient] = [N + 112]C

// Format packs coefficients into fields of one width, lowest bit first. It is ByteEncode and
// ByteDecode of FIPS 203 (section 4.2.1), and the BitPack family of FIPS 204 (section 7.1).
type Format[C Coefficient] struct {
	width  int
	flip   C // a field is (coefficient ^ flip) + bias, and the other way round
	bias   C
	vector *vectorCode[C] // nil for portable code
}

// Fields is the format in which a field is its coefficient. The width is 1 to 12 bits for int16, and
// 2 to 24 for int32.
func Fields[C Coefficient](width int, features isa.Set) *Format[C] {
	f := &Format[C]{width: width}
	f.vector = newVectorCode(f, features)
	return f
}

// FieldsBelow is the format in which a field says how far below top its coefficient is.
func FieldsBelow(top int32, width int, features isa.Set) *Format[int32] {
	f := &Format[int32]{width: width, flip: -1, bias: top + 1}
	f.vector = newVectorCode(f, features)
	return f
}

// Size is the length of a packed polynomial in bytes.
func (f *Format[C]) Size() int { return N / 8 * f.width }

// Pack writes p, whose fields must fit, as polynomial i of dst. It may overwrite the Slack after that.
func (f *Format[C]) Pack(dst []byte, i int, p *Poly[C]) {
	dst = dst[i*f.Size():][:f.Size()+Slack]
	if v := f.vector; v != nil {
		v.pack(&dst[0], p, &v.packing.layout, v.packing.step)
		return
	}
	var pending uint64
	count := 0
	for _, c := range p[:N] {
		pending |= uint64((c^f.flip)+f.bias) << (count & 63)
		count += f.width
		if count >= 32 {
			binary.LittleEndian.PutUint32(dst, uint32(pending))
			dst, pending, count = dst[4:], pending>>32, count-32
		}
	}
}

// Unpack reads polynomial i of src into p. It may read the Slack after that.
func (f *Format[C]) Unpack(p *Poly[C], src []byte, i int) {
	src = src[i*f.Size():][:f.Size()+Slack]
	if v := f.vector; v != nil {
		v.unpack(p, &src[0], &v.unpacking.layout, v.unpacking.step)
		return
	}
	mask := uint32(1)<<f.width - 1
	for j := range p[:N] {
		position := j * f.width
		field := binary.LittleEndian.Uint32(src[position>>3:]) >> (position & 7) & mask
		p[j] = (C(field) ^ f.flip) + f.bias
	}
}

// layout is the vectors that fit the assembly to one format. It sees eight 32-bit words at a time,
// each with one field or two, and takes those in each half of a vector from 16 bytes of their own.
type layout = [11][32]byte

type plan struct {
	layout layout
	step   int // the bytes that a vector packs to, which is also the bits that a word does
}

type vectorCode[C Coefficient] struct {
	packing, unpacking plan
	pack               func(dst *byte, src *Poly[C], layout *layout, step int)
	unpack             func(dst *Poly[C], src *byte, layout *layout, step int)
}

// Add sets dst to a + b, unreduced.
func Add[C Coefficient](dst, a, b *Poly[C]) {
	for i := range N {
		dst[i] = a[i] + b[i]
	}
}

// Subtract sets dst to a − b, unreduced.
func Subtract[C Coefficient](dst, a, b *Poly[C]) {
	for i := range N {
		dst[i] = a[i] - b[i]
	}
}

// Powers returns ζ to the power of each number below n with its bits reversed, modulo q, as the
// transforms of both standards use them. n is 128 or 256.
func Powers(zeta, q int64, n int) []int64 {
	powers, power := make([]int64, n), int64(1)
	for i := range n {
		powers[int(bits.Reverse8(uint8(i)))*n/N] = power
		power = power * zeta % q
	}
	return powers
}
