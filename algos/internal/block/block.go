// Package block is the modes of SP 800-38A, each written once over any block cipher.
//
// A cipher supplies two things. Its Blocks run independent blocks side by side, which serves ECB, CTR and
// decryption in CBC and CFB. Its Chain is CBC encryption, tuned for the time from one block to the next,
// which serves every mode where a block must wait for the one before.
package block

import (
	"crypto/cipher"

	"sslspeed/algos/internal/kernel"
)

type (
	// NewBlocks makes a cipher that permutes each block of a text by itself, as ECB does.
	NewBlocks func(key []byte, direction kernel.Direction) kernel.Cipher
	// NewChain makes a cipher that encrypts in CBC.
	NewChain func(key, iv []byte) kernel.Cipher
)

// Cipher is a block cipher. Its methods list the kernels of each mode.
type Cipher struct {
	Size     int       // of a block: 8 or 16 bytes
	Blocks   NewBlocks // in portable Go
	Chain    NewChain  // in portable Go
	Assembly Assembly
	Library  func(key []byte) cipher.Block // Go's own, or nil if it has none
}

// Assembly lists a cipher's code for this architecture, best first.
type Assembly struct {
	Blocks []kernel.Kernel[NewBlocks]
	Chains []kernel.Kernel[NewChain]
}

// FromModes makes a Cipher of one that has kernels of its own for ECB and CBC.
func FromModes(size int, ecb, cbc []kernel.Kernel[kernel.NewCipher], library func(key []byte) cipher.Block) Cipher {
	c := Cipher{Size: size, Library: library}
	c.Blocks, c.Assembly.Blocks = ourEncrypters(kernel.Map(ecb, func(newECB kernel.NewCipher) NewBlocks {
		return func(key []byte, direction kernel.Direction) kernel.Cipher { return newECB(key, nil, direction) }
	}))
	c.Chain, c.Assembly.Chains = ourEncrypters(kernel.Map(cbc, func(newCBC kernel.NewCipher) NewChain {
		return func(key, iv []byte) kernel.Cipher { return newCBC(key, iv, kernel.Encrypting) }
	}))
	return c
}

func ourEncrypters[F any](kernels []kernel.Kernel[F]) (portable F, assembly []kernel.Kernel[F]) {
	for _, k := range kernels {
		switch {
		case k.Origin == kernel.Portable:
			portable = k.New
		case k.Origin == kernel.Assembly && k.Only != kernel.Decrypt:
			assembly = append(assembly, k)
		}
	}
	return portable, assembly
}

// stride is how much text a mode works on at a time. It is a multiple of every cipher's batch, and fits
// in the first cache beside the keys.
const stride = 4096

// parts is what one kernel of a mode is built from.
type parts struct {
	size      int
	newBlocks NewBlocks
	newChain  NewChain
	passes
}

// mode says how to run a mode, and which part each direction spends its time in.
type mode struct {
	build            func(p parts, key, iv []byte, direction kernel.Direction) kernel.Cipher
	encrypt, decrypt part
	standard         standardMode // nil if Go has no such mode
}

type part uint8

const (
	inBlocks part = iota
	inChain
)

// uses reports whether the mode runs on a part, and the operation that does if only one does.
func (m mode) uses(p part) (used bool, only kernel.Operation) {
	switch {
	case m.encrypt == m.decrypt:
		return m.encrypt == p, ""
	case m.encrypt == p:
		return true, kernel.Encrypt
	}
	return true, kernel.Decrypt
}

func (m mode) on(p parts) kernel.NewCipher {
	return func(key, iv []byte, direction kernel.Direction) kernel.Cipher { return m.build(p, key, iv, direction) }
}

// kernels gives a mode one kernel for each piece of assembly that it can use, with portable Go for the rest.
func (c Cipher) kernels(m mode) (list []kernel.Kernel[kernel.NewCipher]) {
	if used, only := m.uses(inBlocks); used {
		for _, k := range c.Assembly.Blocks {
			list = append(list, named(k, only, m.on(parts{c.Size, k.New, c.Chain, passesWith(k.Needs)})))
		}
	}
	if used, only := m.uses(inChain); used {
		for _, k := range c.Assembly.Chains {
			list = append(list, named(k, only, m.on(parts{c.Size, c.Blocks, k.New, passesWith(k.Needs)})))
		}
	}
	list = append(list, kernel.NewPortable(m.on(parts{c.Size, c.Blocks, c.Chain, portablePasses})))
	if c.Library == nil || m.standard == nil {
		return list
	}
	return append(list, kernel.NewStandard(m.standard.on(c.Library), 0))
}

func named[F any](k kernel.Kernel[F], only kernel.Operation, build kernel.NewCipher) kernel.Kernel[kernel.NewCipher] {
	return kernel.Kernel[kernel.NewCipher]{Name: k.Name, Origin: k.Origin, Needs: k.Needs, Only: only, New: build}
}

// ECB lists the kernels of ECB (section 6.1), which takes whole blocks and no IV.
func (c Cipher) ECB() []kernel.Kernel[kernel.NewCipher] {
	build := func(p parts, key, _ []byte, direction kernel.Direction) kernel.Cipher {
		return p.newBlocks(key, direction)
	}
	return c.kernels(mode{build, inBlocks, inBlocks, standardECB})
}
