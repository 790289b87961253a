// Package mdc2 is MDC-2 (ISO/IEC 10118-2) over DES, with padding method 1: a partial last block is
// filled with zeros, and a whole one gets nothing.
package mdc2

import (
	"encoding/binary"

	"sslspeed/algos/internal/des"
	"sslspeed/algos/internal/kernel"
)

const blockSize = 8

// Kernels lists the kernels of MDC-2.
func Kernels() []kernel.Kernel[kernel.NewHash] {
	return append(assemblyKernels(), kernel.NewPortable(hashWith(compressGeneric)))
}

// state is the two chaining values, kept under DES's initial permutation from first block to last.
type state [2]uint64

// Each block's keys are the chaining values with two bits forced, so that they never match.
const forcedBits = 0x60 << 56

var forcedTo = [2]uint64{0x40 << 56, 0x20 << 56}

// exchangeRightHalves ends a block. The permutation has made a right half the odd nibbles.
func exchangeRightHalves(a, b uint64) (uint64, uint64) {
	difference := (a ^ b) & 0xf0f0f0f0f0f0f0f0
	return a ^ difference, b ^ difference
}

type digest struct {
	compress     func(s *state, blocks []byte)
	start, state state
	partial      [blockSize]byte
	held         int
}

func hashWith(compress func(*state, []byte)) kernel.NewHash {
	return func() kernel.Hash {
		d := &digest{compress: compress}
		d.SetPrefix(nil)
		return d
	}
}

func (d *digest) SetPrefix(block []byte) {
	d.start = state{des.Permute(0x5252525252525252), des.Permute(0x2525252525252525)}
	d.compress(&d.start, block)
	d.state, d.held = d.start, 0
}

func (d *digest) Absorb(part []byte) {
	if d.held > 0 {
		n := copy(d.partial[d.held:], part)
		d.held, part = d.held+n, part[n:]
		if d.held < blockSize {
			return
		}
		d.compress(&d.state, d.partial[:])
	}
	whole := len(part) &^ (blockSize - 1)
	d.compress(&d.state, part[:whole])
	d.held = copy(d.partial[:], part[whole:])
}

func (d *digest) Finish(out, last []byte) {
	d.Absorb(last)
	if d.held > 0 {
		clear(d.partial[d.held:])
		d.compress(&d.state, d.partial[:])
	}
	binary.BigEndian.PutUint64(out, des.Unpermute(d.state[0]))
	binary.BigEndian.PutUint64(out[8:], des.Unpermute(d.state[1]))
	d.state, d.held = d.start, 0
}
