package blowfish

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"golang.org/x/crypto/blowfish" //nolint:staticcheck // it is what x/crypto's bcrypt runs on

	"sslspeed/algos/internal/kernel"
)

// bcrypt is from Provos and Mazières, "A Future-Adaptable Password Scheme", in the form marked $2b$: the
// key is the password and a NUL, and the password goes in before the salt.
const (
	bcryptText        = "OrpheanBeholderScryDoubt"
	bcryptEncryptions = 64
)

// Bcrypt describes the password hash, whose output is the 23 bytes that its usual text encodes.
func Bcrypt() kernel.PasswordScheme {
	return kernel.PasswordScheme{
		Parameters: []kernel.Parameter{{Name: "cost", Least: 4, Most: 31, Usual: 10, Trial: 4}},
		Size:       len(bcryptText) - 1,
		Kernels: func() []kernel.Kernel[kernel.HashPassword] {
			portable := kernel.NewPortable[kernel.HashPassword](refiller(refillGeneric).bcrypt)
			return append(bcryptAssembly(), portable, kernel.NewStandard[kernel.HashPassword](standardBcrypt, 0))
		},
		Steps: func(c kernel.Cost) float64 { return math.Exp2(float64(c["cost"])) },
	}
}

// refiller replaces all the subkeys with a chain of encryptions that starts from zero.
type refiller func(*subkeys)

func refillGeneric(k *subkeys) { k.refillSalted(&[4]uint32{}) }

func (k *subkeys) refillSalted(salt *[4]uint32) {
	var l, r uint32
	at := 0
	for _, array := range k.arrays() {
		for i := 0; i < len(array); i += 2 {
			l, r = k.encrypt(l^salt[at&2], r^salt[at&2+1])
			array[i], array[i+1] = l, r
			at += 2
		}
	}
}

// cycled repeats a key to the length of the P-array.
func cycled(key []byte) (words [rounds + 2]uint32) {
	for i := range 4 * len(words) {
		words[i/4] = words[i/4]<<8 | uint32(key[i%len(key)])
	}
	return words
}

func (k *subkeys) addKey(words *[rounds + 2]uint32) {
	for i, word := range words {
		k.p[i] ^= word
	}
}

func (refill refiller) bcrypt(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
	k, keyWords, saltWords := *unkeyed(), cycled(terminated(password)), cycled(salt)
	k.addKey(&keyWords)
	k.refillSalted((*[4]uint32)(saltWords[:]))
	rekey := func() {
		k.addKey(&keyWords)
		refill(&k)
		k.addKey(&saltWords)
		refill(&k)
	}
	return finishBcrypt(ctx, out, cost, rekey, func(block []byte) {
		l, r := k.encrypt(binary.BigEndian.Uint32(block), binary.BigEndian.Uint32(block[4:]))
		binary.BigEndian.PutUint64(block, uint64(l)<<32|uint64(r))
	})
}

// standardBcrypt drives x/crypto's key schedule itself, since its bcrypt takes no salt and cannot be stopped.
func standardBcrypt(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
	key := terminated(password)
	c, err := blowfish.NewSaltedCipher(key, salt)
	if err != nil {
		return err
	}
	rekey := func() {
		blowfish.ExpandKey(key, c)
		blowfish.ExpandKey(salt, c)
	}
	return finishBcrypt(ctx, out, cost, rekey, func(block []byte) { c.Encrypt(block, block) })
}

func terminated(password []byte) []byte { return slices.Concat(password, []byte{0}) }

func finishBcrypt(ctx context.Context, out []byte, cost kernel.Cost, rekey func(), encrypt func(block []byte)) error {
	for range uint64(1) << cost["cost"] {
		if err := ctx.Err(); err != nil {
			return err
		}
		rekey()
	}
	text := []byte(bcryptText)
	for range bcryptEncryptions {
		for block := range slices.Chunk(text, blowfish.BlockSize) {
			encrypt(block)
		}
	}
	copy(out, text)
	return nil
}
