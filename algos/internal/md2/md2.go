// Package md2 is the MD2 digest (RFC 1319, with the erratum that makes its checksum an XOR).
package md2

import "sslspeed/algos/internal/kernel"

const blockSize = 16

// Kernels lists MD2's kernels, best first.
func Kernels() []kernel.Kernel[kernel.NewHash] {
	return []kernel.Kernel[kernel.NewHash]{kernel.NewPortable[kernel.NewHash](func() kernel.Hash {
		return &digest{tables: sharedTables()}
	})}
}

type state struct{ chain, checksum [blockSize]byte }

type digest struct {
	*tables
	start, state state
	block        [blockSize]byte
	held         int
}

func (d *digest) SetPrefix(block []byte) {
	d.state = state{}
	d.Absorb(block)
	d.start = d.state
}

func (d *digest) Absorb(part []byte) {
	for len(part) > 0 {
		taken := copy(d.block[d.held:], part)
		part = part[taken:]
		d.held += taken
		if d.held == blockSize {
			d.absorbBlock()
		}
	}
}

func (d *digest) absorbBlock() {
	d.sum(&d.state.checksum, &d.block)
	d.compress(&d.state.chain, &d.block)
	d.held = 0
}

func (d *digest) Finish(out, last []byte) {
	d.Absorb(last)
	for i := d.held; i < blockSize; i++ {
		d.block[i] = byte(blockSize - d.held)
	}
	d.absorbBlock()
	d.compress(&d.state.chain, &d.state.checksum)
	copy(out[:blockSize], d.state.chain[:])
	d.state = d.start
}
