package block

import (
	"encoding/binary"
	"math/bits"
)

// passes is the work over a text that a mode adds to its cipher's. Each may have a vector form.
type passes struct {
	xorVectors   func(dst, a, b []byte)                // xor, for whole vectors
	countVectors func(dst []byte, upper, lower uint64) // count, for whole groups, with no carry out of lower
}

var portablePasses passes

// vectorGroup is how many bytes the vector forms take at a time.
const vectorGroup = 64

// xor fills dst with a ⊕ b. It works from the end down, so b may also be dst's memory from a block earlier.
func (p *passes) xor(dst, a, b []byte) {
	n := len(dst)
	a, b = a[:n], b[:n]
	if p.xorVectors != nil && n >= vectorGroup {
		n %= vectorGroup
		p.xorVectors(dst[n:], a[n:], b[n:])
	}
	for ; n >= 8; n -= 8 {
		binary.NativeEndian.PutUint64(dst[n-8:n], binary.NativeEndian.Uint64(a[n-8:n])^binary.NativeEndian.Uint64(b[n-8:n]))
	}
	for ; n > 0; n-- {
		dst[n-1] = a[n-1] ^ b[n-1]
	}
}

// count fills dst, a whole number of groups, with the counters from next on, and returns the one after them.
func (p *passes) count(dst []byte, next Halves) Halves {
	if after := next.Right + uint64(len(dst)/16); p.countVectors != nil && after > next.Right {
		p.countVectors(dst, next.Left, next.Right)
		return Halves{next.Left, after}
	}
	for ; len(dst) >= 16; dst = dst[16:] {
		next.Store(dst)
		lower, carry := bits.Add64(next.Right, 1, 0)
		next = Halves{next.Left + carry, lower}
	}
	return next
}
