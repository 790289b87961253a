// Package idea is the IDEA block cipher.
package idea

import (
	"slices"

	"sslspeed/algos/internal/block"
	"sslspeed/algos/internal/kernel"
)

const (
	rounds  = 8
	modulus = 1<<16 + 1
)

// Cipher is IDEA, which takes 16-byte keys.
func Cipher() block.Cipher {
	return block.Cipher{Size: 8, Blocks: newBlocks, Chain: newChain, Assembly: assemblyKernels()}
}

// subkeys is six keys for each round and four for the output. Of each six, the second and third are
// added and the rest multiply.
type subkeys [6*rounds + 4]uint64

func multiplies(i int) bool { return i%6 != 1 && i%6 != 2 }

func schedule(key []byte, direction kernel.Direction) (keys subkeys) {
	k := block.Load(key)
	for i := range keys {
		keys[i] = [2]uint64{k.Left, k.Right}[i%8/4] >> (48 - i%4*16) & 0xffff
		if multiplies(i) && keys[i] == 0 {
			keys[i] = 1 << 16
		}
		if i%8 == 7 {
			k = k.RotateLeft(25)
		}
	}
	if direction == kernel.Decrypting {
		return keys.inverse()
	}
	return keys
}

// fractions prepares the keys that multiply for scalar code.
func (keys subkeys) fractions() subkeys {
	for i, key := range keys {
		if multiplies(i) {
			keys[i] = fraction(key)
		}
	}
	return keys
}

func (keys *subkeys) inverse() (inverse subkeys) {
	for round := range rounds + 1 {
		at := 6 * (rounds - round)
		from, to := keys[at:], inverse[6*round:]
		to[0], to[1], to[2], to[3] = reciprocal(from[0]), -from[1]&0xffff, -from[2]&0xffff, reciprocal(from[3])
		if round > 0 && round < rounds {
			slices.Reverse(to[1:3])
		}
		if round < rounds {
			copy(to[4:], keys[at-2:at])
		}
	}
	return inverse
}

// reciprocal raises x to the power modulus-2, which is sixteen ones in binary.
func reciprocal(x uint64) uint64 {
	power := uint64(1)
	for range 16 {
		power = power * power * x % modulus
	}
	return power
}

// fraction gives key/modulus in 64-bit fixed point, which makes reduction free: x times it overflows to
// r/modulus, where r is the residue of x·key, and the top 16 bits of that are r-1. An error under 2^16
// cannot reach those bits, so the low 16 are set to 1: then x+2^48 in place of x yields r itself.
func fraction(key uint64) uint64 { return key*(1<<64/modulus)&^0xffff | 1 }
