// Command slhdsa generates SHA-256 and SHA-512 of many single blocks side by side (FIPS 180-4).
package main

import (
	"fmt"
	"math/big"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"sslspeed/algos/_asm/internal/vector"
)

//go:generate go run . -out ../../internal/slhdsa/blocks_amd64.s -stubs ../../internal/slhdsa/stubs_amd64.go -pkg slhdsa

const blockRoom = 192

// variant has the amounts of section 4.1's four functions. The last of a small sigma's is a shift.
type variant struct {
	word, rounds               int // the word is in bytes
	sum0, sum1, sigma0, sigma1 [3]int
}

var (
	sha256 = variant{4, 64, [3]int{2, 13, 22}, [3]int{6, 11, 25}, [3]int{7, 18, 3}, [3]int{17, 19, 10}}
	sha512 = variant{8, 80, [3]int{28, 34, 39}, [3]int{14, 18, 41}, [3]int{1, 8, 7}, [3]int{19, 61, 6}}
)

func main() {
	ConstraintExpr("!purego")
	pairs()
	sha256.inLanes()
	sha512.inLanes()
	Generate()
}

func begin(name string) {
	TEXT(name, 0, "func(start *[64]byte, blocks [][192]byte, offset, size int)")
	Doc(name + " is a compressFunc.")
	Pragma("noescape")
}

// constants are the fractions of the first primes' cube roots (section 4.2).
func (v variant) constants() Mem {
	var fractions []uint64
	for n := big.NewInt(2); len(fractions) < v.rounds; n.Add(n, big.NewInt(1)) {
		if !n.ProbablyPrime(0) {
			continue
		}
		root, scaled := new(big.Int), new(big.Int).Lsh(n, 3*64)
		for bit := 64 + 3; bit >= 0; bit-- {
			root.SetBit(root, bit, 1)
			if new(big.Int).Exp(root, big.NewInt(3), nil).Cmp(scaled) > 0 {
				root.SetBit(root, bit, 0)
			}
		}
		fractions = append(fractions, new(big.Int).Mod(root, new(big.Int).Lsh(big.NewInt(1), 64)).Uint64()>>(64-8*v.word))
	}
	return vector.Table(fmt.Sprint("constants", 64*v.word), v.rounds*v.word, func(i int) byte { return byte(fractions[i/v.word] >> (i % v.word * 8)) })
}
