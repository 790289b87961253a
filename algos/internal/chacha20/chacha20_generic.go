package chacha20

import (
	"encoding/binary"
	"math/bits"
)

// XORBlocks encrypts whole blocks in portable Go (RFC 8439, section 2.3), and moves the counter past them.
//
// Only the first column holds the counter, so the first round of the others is the same for every block.
// The idea of doing it once is from golang.org/x/crypto.
func (s *State) XORBlocks(dst, src []byte) {
	var shared [16]uint32
	for i := 1; i < 4; i++ {
		shared[i], shared[4+i], shared[8+i], shared[12+i] = quarterRound(s[i], s[4+i], s[8+i], s[12+i])
	}
	for ; len(src) >= BlockSize; dst, src = dst[BlockSize:], src[BlockSize:] {
		// The rows are a to d. Row c stays in memory, so that the rest fits in x86 registers.
		a1, a2, a3 := shared[1], shared[2], shared[3]
		b1, b2, b3 := shared[5], shared[6], shared[7]
		c := [4]uint32(shared[8:12])
		d1, d2, d3 := shared[13], shared[14], shared[15]
		var a0, b0, d0 uint32
		a0, b0, c[0], d0 = quarterRound(s[0], s[4], s[8], s[counterWord])
		for done := 2; ; done += 2 {
			a0, b1, c[2], d3 = quarterRound(a0, b1, c[2], d3)
			a1, b2, c[3], d0 = quarterRound(a1, b2, c[3], d0)
			a2, b3, c[0], d1 = quarterRound(a2, b3, c[0], d1)
			a3, b0, c[1], d2 = quarterRound(a3, b0, c[1], d2)
			if done == 20 {
				break
			}
			a0, b0, c[0], d0 = quarterRound(a0, b0, c[0], d0)
			a1, b1, c[1], d1 = quarterRound(a1, b1, c[1], d1)
			a2, b2, c[2], d2 = quarterRound(a2, b2, c[2], d2)
			a3, b3, c[3], d3 = quarterRound(a3, b3, c[3], d3)
		}
		out, in := (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src)
		xorPair(out[0:], in[0:], a0+s[0], a1+s[1])
		xorPair(out[8:], in[8:], a2+s[2], a3+s[3])
		xorPair(out[16:], in[16:], b0+s[4], b1+s[5])
		xorPair(out[24:], in[24:], b2+s[6], b3+s[7])
		xorPair(out[32:], in[32:], c[0]+s[8], c[1]+s[9])
		xorPair(out[40:], in[40:], c[2]+s[10], c[3]+s[11])
		xorPair(out[48:], in[48:], d0+s[12], d1+s[13])
		xorPair(out[56:], in[56:], d2+s[14], d3+s[15])
		s[counterWord]++
		if s[counterWord] == 0 {
			s[13]++
			s.XORBlocks(dst[BlockSize:], src[BlockSize:])
			return
		}
	}
}

func quarterRound(a, b, c, d uint32) (_, _, _, _ uint32) {
	a += b
	d = bits.RotateLeft32(d^a, 16)
	c += d
	b = bits.RotateLeft32(b^c, 12)
	a += b
	d = bits.RotateLeft32(d^a, 8)
	c += d
	return a, bits.RotateLeft32(b^c, 7), c, d
}

func xorPair(dst, src []byte, first, second uint32) {
	binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(src)^first)
	binary.LittleEndian.PutUint32(dst[4:], binary.LittleEndian.Uint32(src[4:])^second)
}
