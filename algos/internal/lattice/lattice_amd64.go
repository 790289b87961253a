//go:build !purego

package lattice

import (
	"encoding/binary"

	"sslspeed/algos/internal/isa"
)

// The rows of a layout.
const (
	rowGather     = iota // the bytes that each word's bits are in
	rowRightShift        // and where they start in those
	rowMask
	rowFlip
	rowBias      // for 16-bit coefficients, the shift that takes a word's second field to its upper half
	rowPairing   // the multipliers that join a word's two fields
	rowEvenShift // two words join in 64 bits, and these shifts put each at its place in a byte
	rowOddShift
	rowScatter // three shuffles that take each half's two pairs of words, and the pair before, to their bytes
)

func newVectorCode[C Coefficient](f *Format[C], features isa.Set) *vectorCode[C] {
	if !features.Has(isa.AVX2) {
		return nil
	}
	v, mask := new(vectorCode[C]), uint32(1)<<f.width-1
	fill := func(row int, word uint32) {
		for i := range 8 {
			binary.LittleEndian.PutUint32(v.layout[row][4*i:], word)
		}
	}
	switch v := any(v).(type) {
	case *vectorCode[int16]:
		v.step, v.pack, v.unpack, v.sift = 2*f.width, packShortsAVX2, unpackShortsAVX2, siftShortsAVX2
		fill(rowMask, mask<<16|mask)
		fill(rowBias, uint32(16-f.width))
		fill(rowPairing, 1<<(16+f.width)|1)
	case *vectorCode[int32]:
		v.step, v.pack, v.unpack, v.sift = f.width, packWordsAVX2, unpackWordsAVX2, siftWordsAVX2
		fill(rowMask, mask)
		fill(rowFlip, uint32(f.flip))
		fill(rowBias, uint32(f.bias))
	}
	placeWords(&v.layout, v.step)
	return v
}

// placeWords fills the rows that say where words of this many bits are in the packed bytes.
func placeWords(l *layout, width int) {
	const nothing = 0x80 // a shuffle makes this zero
	for i := range 32 {
		half, word := i/16, i/4
		firstByte := half * (width / 2)
		l[rowGather][i] = byte(word*width/8 - firstByte + i%4)
		l[rowRightShift][4*word] = byte(word * width % 8)
		for j, pair := range []int{2 * half, 2*half + 1, 2*half - 1} {
			l[rowScatter+j][i] = nothing
			if from := firstByte + i%16 - 2*pair*width/8; pair >= 0 && from >= 0 && from < 8 {
				l[rowScatter+j][i] = byte(pair%2*8 + from)
			}
		}
	}
	for pair := range 4 {
		l[rowEvenShift][8*pair] = byte(2 * pair * width % 8)
		l[rowOddShift][8*pair] = byte(2*pair*width%8 + width)
	}
}
