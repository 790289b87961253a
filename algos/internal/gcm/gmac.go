package gcm

import (
	"crypto/cipher"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/kernel"
)

// GHASHKernels lists the kernels of GMAC under an AES key and a nonce of zeros: GHASH of the message
// and its length, plus one block of AES, which is encrypted anew for each message.
func GHASHKernels() []kernel.Kernel[kernel.NewMAC] {
	return list(func(newAEAD newKeyed) kernel.NewMAC {
		return func(key []byte) kernel.Hash { return &gmac{aead: newAEAD(key)} }
	}, func(key []byte) kernel.Hash { return &standardGMAC{aead: newStandard(key)} })
}

var zeroNonce [nonceSize]byte

type gmac struct {
	aead keyed
	held [aes.BlockSize]byte // the bytes past the last whole block
	size uint64
}

func (g *gmac) Absorb(part []byte) {
	held := int(g.size % aes.BlockSize)
	g.size += uint64(len(part))
	if held > 0 {
		n := copy(g.held[held:], part)
		if held+n < aes.BlockSize {
			return
		}
		g.aead.absorbAll(g.held[:])
		part = part[n:]
	}
	whole := len(part) &^ (aes.BlockSize - 1)
	g.aead.absorbAll(part[:whole])
	copy(g.held[:], part[whole:])
}

func (g *gmac) Finish(out, last []byte) {
	if g.size == 0 {
		g.aead.mac(out, last)
		return
	}
	g.Absorb(last)
	g.aead.absorbAll(g.held[:g.size%aes.BlockSize])
	g.aead.finishMAC(out, g.size)
	g.size = 0
}

// standardGMAC gathers a message that comes in parts, since the library takes only whole ones.
type standardGMAC struct {
	aead  cipher.AEAD
	parts []byte
}

func (g *standardGMAC) Absorb(part []byte) { g.parts = append(g.parts, part...) }

func (g *standardGMAC) Finish(out, last []byte) {
	if len(g.parts) > 0 {
		g.Absorb(last)
		last, g.parts = g.parts, g.parts[:0]
	}
	g.aead.Seal(out[:0], zeroNonce[:], nil, last)
}
