package block

import (
	"crypto/cipher"

	"sslspeed/algos/internal/kernel"
)

// Library adapts a library's constructor of a block cipher.
func Library[B cipher.Block](newBlock func(key []byte) (B, error)) func(key []byte) cipher.Block {
	return func(key []byte) cipher.Block { return kernel.Must(newBlock(key)) }
}

// standardMode is a mode of Go's standard library.
type standardMode func(b cipher.Block, iv []byte, direction kernel.Direction) kernel.Cipher

func (m standardMode) on(library func(key []byte) cipher.Block) kernel.NewCipher {
	return func(key, iv []byte, direction kernel.Direction) kernel.Cipher { return m(library(key), iv, direction) }
}

// oneByOne is ECB, which the library leaves to its callers.
type oneByOne struct {
	size    int
	permute func(dst, src []byte)
}

func (o oneByOne) Crypt(dst, src []byte) {
	for at := 0; at < len(src); at += o.size {
		o.permute(dst[at:], src[at:])
	}
}

func standardECB(b cipher.Block, _ []byte, direction kernel.Direction) kernel.Cipher {
	if direction == kernel.Decrypting {
		return oneByOne{b.BlockSize(), b.Decrypt}
	}
	return oneByOne{b.BlockSize(), b.Encrypt}
}

func standardCBC(b cipher.Block, iv []byte, direction kernel.Direction) kernel.Cipher {
	if direction == kernel.Decrypting {
		return kernel.StandardMode{BlockMode: cipher.NewCBCDecrypter(b, iv)}
	}
	return kernel.StandardMode{BlockMode: cipher.NewCBCEncrypter(b, iv)}
}

func standardCTR(b cipher.Block, iv []byte, _ kernel.Direction) kernel.Cipher {
	return kernel.StandardStream{Stream: cipher.NewCTR(b, iv)}
}

//nolint:staticcheck // deprecated for new designs, which a benchmark is not
func standardOFB(b cipher.Block, iv []byte, _ kernel.Direction) kernel.Cipher {
	return kernel.StandardStream{Stream: cipher.NewOFB(b, iv)}
}

//nolint:staticcheck // deprecated for new designs, which a benchmark is not
func standardCFB(b cipher.Block, iv []byte, direction kernel.Direction) kernel.Cipher {
	if direction == kernel.Decrypting {
		return kernel.StandardStream{Stream: cipher.NewCFBDecrypter(b, iv)}
	}
	return kernel.StandardStream{Stream: cipher.NewCFBEncrypter(b, iv)}
}
