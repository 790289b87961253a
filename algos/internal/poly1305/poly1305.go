// Package poly1305 is the Poly1305 authenticator of RFC 8439.
package poly1305

import (
	"golang.org/x/crypto/poly1305" //nolint:staticcheck // deprecated as easy to misuse, but Go has no other

	"sslspeed/algos/internal/kernel"
)

const (
	// BlockSize is the length of a block, and of a tag.
	BlockSize = 16
	// KeySize is the length of a key.
	KeySize = 32
)

// Kernels lists the kernels of Poly1305, best first. Each message starts afresh under the one key.
func Kernels() []kernel.Kernel[kernel.NewMAC] {
	return append(assemblyKernels(), kernel.Fallbacks(
		kernel.NewPortable[kernel.NewMAC](func(key []byte) kernel.Hash { return newMAC(key, (*State).Blocks) }),
		kernel.NewStandard[kernel.NewMAC](newStandard, 0),
		"amd64", "loong64", "ppc64", "ppc64le", "riscv64", "s390x")...)
}

type mac struct {
	state   State
	partial [BlockSize]byte
	held    int // how much of partial is filled
	blocks  func(s *State, blocks []byte)
}

func newMAC(key []byte, blocks func(s *State, blocks []byte)) *mac {
	m := &mac{blocks: blocks}
	m.state.Start((*[KeySize]byte)(key))
	return m
}

func (m *mac) Absorb(part []byte) {
	if m.held > 0 {
		n := copy(m.partial[m.held:], part)
		m.held += n
		if m.held < BlockSize {
			return
		}
		m.blocks(&m.state, m.partial[:])
		part = part[n:]
	}
	whole := len(part) &^ (BlockSize - 1)
	m.blocks(&m.state, part[:whole])
	m.held = 0
	if whole < len(part) {
		m.held = copy(m.partial[:], part[whole:])
	}
}

func (m *mac) Finish(out, last []byte) {
	m.Absorb(last)
	if m.held > 0 {
		// A short block carries its closing 1 right after its last byte, not at bit 128.
		m.partial[m.held] = 1
		clear(m.partial[m.held+1:])
		m.state.absorb(m.partial[:], 0)
		m.held = 0
	}
	m.state.Tag((*[BlockSize]byte)(out))
	m.state.restart()
}

type standard struct {
	key   [KeySize]byte
	parts *poly1305.MAC // nil until a message comes in parts
}

func newStandard(key []byte) kernel.Hash { return &standard{key: [KeySize]byte(key)} }

func (s *standard) Absorb(part []byte) {
	if s.parts == nil {
		s.parts = poly1305.New(&s.key)
	}
	_, _ = s.parts.Write(part) // never fails
}

func (s *standard) Finish(out, last []byte) {
	if s.parts == nil {
		poly1305.Sum((*[BlockSize]byte)(out), last, &s.key)
		return
	}
	s.Absorb(last)
	s.parts.Sum(out[:0])
	s.parts = nil
}
