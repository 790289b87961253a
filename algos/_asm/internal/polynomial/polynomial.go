// Package polynomial has what the generators of ML-KEM and ML-DSA share: loops over 256 coefficients
// of 16 or 32 bits, and their number-theoretic transforms.
package polynomial

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"sslspeed/algos/_asm/internal/vector"
)

const (
	degree = 256
	room   = degree + 112 // the length of a lattice.Poly
)

// Lane is the size of a coefficient in bytes.
type Lane int

// The coefficients of ML-KEM, and of ML-DSA.
const (
	Short Lane = 2
	Word  Lane = 4
)

// Vectors is how many vectors a polynomial fills.
func (l Lane) Vectors() int { return degree * int(l) / vector.Size }

// Room is the distance in bytes between polynomials in an array.
func (l Lane) Room() int { return room * int(l) }

// Function begins a function. In its signature, poly stands for a polynomial's type.
func (l Lane) Function(name, signature, doc string) {
	TEXT(name, NOSPLIT, "func"+strings.ReplaceAll(signature, "poly", fmt.Sprintf("[%d]int%d", room, 8*l)))
	Doc(name + " " + doc)
	Pragma("noescape")
}

// End ends a function.
func End() {
	VZEROUPPER()
	RET()
}

// Pointer loads a parameter that is a pointer.
func Pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// Fetch loads a new vector.
func Fetch(from Mem) VecVirtual {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

// pair is the 32 bits that have x in every lane.
func (l Lane) pair(x int) uint32 {
	if l == Short {
		return uint32(uint16(x)) * 0x10001
	}
	return uint32(x)
}

// Constant returns a vector with x in every lane.
func (l Lane) Constant(x int) VecVirtual {
	scalar := GP32()
	MOVL(U32(l.pair(x)), scalar)
	return Word.Spread(scalar)
}

// Spread returns a vector with a 32-bit register's low bits in every lane.
func (l Lane) Spread(scalar Register) VecVirtual {
	low, v := XMM(), YMM()
	VMOVD(scalar, low)
	l.pick(VPBROADCASTW, VPBROADCASTD)(low, v)
	return v
}

func (l Lane) pick(short, word func(...Op)) func(...Op) {
	if l == Short {
		return short
	}
	return word
}

// Each emits a loop over the vectors of the polynomials that the named parameters point to. The body
// gets the address of the current vector in each.
func (l Lane) Each(names string, body func(at []Mem)) {
	const unrolled = 2
	index := GP64()
	var starts []Mem
	for name := range strings.FieldsSeq(names) {
		starts = append(starts, Pointer(name).Idx(index, 1))
	}
	Repeat("vectors", index, unrolled*vector.Size, l.Vectors()/unrolled, func() {
		for i := range unrolled {
			var at []Mem
			for _, start := range starts {
				at = append(at, start.Offset(i*vector.Size))
			}
			body(at)
		}
	})
}

// Combine emits a function that applies one instruction to the coefficients of two polynomials.
func (l Lane) Combine(name string, instruction func(...Op)) {
	l.Function(name, "(dst, a, b *poly)", "is "+strings.TrimSuffix(name, "AVX2")+".")
	l.Each("dst a b", func(at []Mem) {
		x := Fetch(at[1])
		instruction(at[2], x, x)
		VMOVDQU(x, at[0])
	})
	End()
}

// Repeat emits a loop of so many turns, in which index goes up from zero by step.
func Repeat(label string, index GPVirtual, step, turns int, body func()) {
	MOVQ(U32(0), index)
	Label(label)
	body()
	ADDQ(U32(step), index)
	CMPQ(index, U32(step*turns))
	JB(LabelRef(label))
}

// Dot is the body of a function with the parameters dst, a and b, which sums the products of a's
// polynomials and b's. Every vector of the result is made from two vectors of wider sums.
type Dot struct {
	StepA, StepB Op                                    // in bytes
	Multiply     func(a, b Mem) (even, odd VecVirtual) // the products at even places, and at odd
	Add          func(...Op)
	Reduce       func(even, odd VecVirtual) VecVirtual
}

// Span is how many vectors of a sum of products are made together.
const Span = 4

// Dot emits d.
func (l Lane) Dot(d Dot) {
	index := GP64()
	dst := Pointer("dst").Idx(index, 1)
	Repeat("vectors", index, Span*vector.Size, l.Vectors()/Span, func() {
		d.Span(index, func(i int, sum VecVirtual) { VMOVDQU(sum, dst.Offset(i*vector.Size)) })
	})
}

// Span emits the part of d that starts so many bytes into the polynomials, and gives use each vector of it.
func (d Dot) Span(offset Register, use func(i int, sum VecVirtual)) {
	a, b, left := Load(Param("a").Base(), GP64()), Load(Param("b").Base(), GP64()), Load(Param("b").Len(), GP64())
	ADDQ(offset, a)
	ADDQ(offset, b)
	var even, odd [Span]VecVirtual
	multiply := func(i int) (even, odd VecVirtual) {
		return d.Multiply(Mem{Base: a, Disp: i * vector.Size}, Mem{Base: b, Disp: i * vector.Size})
	}
	for i := range Span {
		even[i], odd[i] = multiply(i)
	}
	JMP(LabelRef("next"))
	Label("terms")
	ADDQ(d.StepA, a)
	ADDQ(d.StepB, b)
	for i := range Span {
		evenProduct, oddProduct := multiply(i)
		d.Add(evenProduct, even[i], even[i])
		d.Add(oddProduct, odd[i], odd[i])
	}
	Label("next")
	DECQ(left)
	JNZ(LabelRef("terms"))
	for i := range Span {
		use(i, d.Reduce(even[i], odd[i]))
	}
}
