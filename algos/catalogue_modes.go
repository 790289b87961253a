package algos

import (
	stdaes "crypto/aes"
	"fmt"

	"sslspeed/algos/internal/aes"
	"sslspeed/algos/internal/aria"
	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/blowfish"
	"sslspeed/algos/internal/camellia"
	"sslspeed/algos/internal/cast5"
	"sslspeed/algos/internal/des"
	"sslspeed/algos/internal/idea"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/rc2"
	"sslspeed/algos/internal/rc4"
	"sslspeed/algos/internal/rc5"
	"sslspeed/algos/internal/seed"
	"sslspeed/algos/internal/sm4"
)

// blockMode is a mode of SP 800-38A.
type blockMode struct {
	name               string
	list               func(block.Cipher) []kernel.Kernel[kernel.NewCipher]
	hasIV, wholeBlocks bool
}

var (
	ecbMode  = blockMode{name: "ecb", list: block.Cipher.ECB, wholeBlocks: true}
	cbcMode  = blockMode{name: "cbc", list: block.Cipher.CBC, hasIV: true, wholeBlocks: true}
	ctrMode  = blockMode{name: "ctr", list: block.Cipher.CTR, hasIV: true}
	cfbMode  = blockMode{name: "cfb", list: block.Cipher.CFB, hasIV: true}
	cfb1Mode = blockMode{name: "cfb1", list: block.Cipher.CFB1, hasIV: true}
	cfb8Mode = blockMode{name: "cfb8", list: block.Cipher.CFB8, hasIV: true}
	ofbMode  = blockMode{name: "ofb", list: block.Cipher.OFB, hasIV: true}
)

func (m blockMode) over(cipher func() block.Cipher) kernels[kernel.NewCipher] {
	return func() []kernel.Kernel[kernel.NewCipher] { return m.list(cipher()) }
}

func aesCipher() block.Cipher {
	return block.FromModes(aes.BlockSize, aes.ECBKernels(), aes.CBCKernels(), block.Library(stdaes.NewCipher))
}

// modeRows lists each block cipher in the modes that OpenSSL has for it, apart from the classic rows and those
// that AES has kernels of its own for.
func modeRows() []*entry {
	var rows []*entry
	add := func(name string, keySize, blockSize int, cipher func() block.Cipher, modes ...blockMode) {
		for _, m := range modes {
			a := cipherAdapter{kernels: m.over(cipher), keySize: keySize, blockSize: 1}
			if m.hasIV {
				a.ivSize = blockSize
			}
			if m.wholeBlocks {
				a.blockSize = blockSize
			}
			rows = append(rows, row(ID(name+"-"+m.name), Cipher, a))
		}
	}
	eachKeySize := func(name string, cipher func() block.Cipher, modes ...blockMode) {
		for _, bits := range []int{128, 192, 256} {
			add(fmt.Sprintf("%s-%d", name, bits), bits/8, 16, cipher, modes...)
		}
	}
	eachKeySize("aes", aesCipher, cfbMode, cfb1Mode, cfb8Mode, ofbMode)
	eachKeySize("aria", aria.Cipher, ecbMode, cbcMode, ctrMode, cfbMode, cfb1Mode, cfb8Mode, ofbMode)
	eachKeySize("camellia", camellia.Cipher, ecbMode, ctrMode, cfbMode, cfb1Mode, cfb8Mode, ofbMode)
	add("sm4", 16, 16, sm4.Cipher, ecbMode, cbcMode, ctrMode, cfbMode, ofbMode)
	add("seed", 16, 16, seed.Cipher, ecbMode, cfbMode, ofbMode)
	add("des", 8, 8, des.Cipher, ecbMode, cfbMode, cfb1Mode, cfb8Mode, ofbMode)
	add("des-ede", 16, 8, des.Triple, ecbMode, cbcMode, cfbMode, ofbMode)
	add("des-ede3", 24, 8, des.Triple, ecbMode, cfbMode, cfb1Mode, cfb8Mode, ofbMode)
	add("bf", 16, 8, blowfish.Cipher, ecbMode, cfbMode, ofbMode)
	add("cast5", 16, 8, cast5.Cipher, ecbMode, cfbMode, ofbMode)
	add("idea", 16, 8, idea.Cipher, ecbMode, cfbMode, ofbMode)
	add("rc2", 16, 8, rc2.Cipher, ecbMode, cfbMode, ofbMode)
	add("rc2-40", 5, 8, rc2.Cipher, cbcMode)
	add("rc2-64", 8, 8, rc2.Cipher, cbcMode)
	add("rc5", 16, 8, rc5.Cipher, ecbMode, cfbMode, ofbMode)
	return append(rows, cbc("desx-cbc", "desx-cbc", 24, 8, des.XCBCKernels), stream("rc4-40", 5, 0, rc4.Kernels))
}
