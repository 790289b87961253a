//go:build !purego

package camellia

import (
	"math/bits"
	"sync"

	"sslspeed/algos/internal/aesbox"
	"sslspeed/algos/internal/gf256"
	"sslspeed/algos/internal/kernel"
)

// form is how the vector kernels keep one half: with each byte mapped to the input of one of AES's S-boxes.
type form struct {
	aesbox.Wrapping
	plain      gf256.Map // undoes Into
	difference gf256.Map // what adding a byte to the plain half adds to this form
	keyFor     gf256.Map // what to add before OutOf, so as to add a byte after it
}

func newForm(w aesbox.Wrapping) form {
	return form{w, w.Into.Inverse(), w.Into.Linear(), w.OutOf.Linear().Inverse()}
}

// forms returns the left half's and the right half's.
var forms = sync.OnceValue(func() [2]form {
	s1 := firstBox()
	return [2]form{newForm(s1.OnForward()), newForm(s1.OnInverse())}
})

// byteOf counts from the most significant.
func byteOf(half uint64, i int) byte { return byte(half >> (56 - 8*i)) }

// batchKeys lists what algos/_asm/camellia/batches.go reads.
func batchKeys(key []byte, direction kernel.Direction) aesbox.Keys {
	var list keyList
	keys, sides := schedule(key, direction), forms()
	left, right := sides[0], sides[1]
	list.addRoundFunction(left, right)
	list.addRoundFunction(right, left)
	list.addEntry(left, keys.whitening.Left^keys.stages[0][0])
	list.addEntry(right, keys.whitening.Right)
	for n, s := range keys.stages {
		for round := range stageRounds {
			list.addRoundKey(sides[round%2], s[1+round])
		}
		if n == len(keys.stages)-1 {
			list.addExit(right, s[exitKey]^s[layerKeys])
			list.addExit(left, s[layerKeys+1])
			break
		}
		// The folded keys around the layer go in with its steps. A key added to the lower word before
		// mixUpper reads it changes the upper word by what that OR lets through.
		through := func(added, orKey uint64) uint64 { return added ^ (added&^orKey)<<32 }
		before, after := through(s[exitKey], s[layerKeys+1]), through(keys.stages[n+1][0], s[layerKeys])
		list.addMixUpper(right, s[layerKeys+1], before)
		list.addMixLower(right, s[layerKeys+1], before)
		list.addMixLower(left, s[layerKeys], after)
		list.addMixUpper(left, s[layerKeys], after)
	}
	return list.Keys
}

type keyList struct{ aesbox.Keys }

func (k *keyList) addRoundFunction(from, to form) {
	k.AddMap(from.plain.Then(gf256.Rotation(1), from.Into))
	for _, rotation := range []int{0, 1, 7} {
		k.AddMap(from.OutOf.Then(gf256.Rotation(rotation), to.difference))
	}
}

func (k *keyList) addEntry(f form, key uint64) {
	for i := range 8 {
		k.AddMap(gf256.Plus(byteOf(key, i)).Then(f.Into))
	}
}

func (k *keyList) addExit(f form, key uint64) {
	for i := range 8 {
		k.AddMap(f.plain.Then(gf256.Plus(byteOf(key, i))))
	}
}

// addRoundKey takes a folded key back through P and the map out of the S-box, to where AES adds one for free.
func (k *keyList) addRoundKey(from form, key uint64) {
	key = undiffuse(key)
	for i := range 8 {
		k.AddByte(from.keyFor(bits.RotateLeft8(byteOf(key, i), -boxRotations[7-i].out)))
	}
}

func undiffuse(x uint64) uint64 {
	r, l := uint32(x>>32), uint32(x)
	r ^= bits.RotateLeft32(l, -8)
	l ^= bits.RotateLeft32(r, -8)
	r ^= bits.RotateLeft32(l, 16)
	l ^= bits.RotateLeft32(r, 8)
	return uint64(l)<<32 | uint64(r)
}

// addMixLower also adds the lower word of added.
func (k *keyList) addMixLower(f form, key, added uint64) {
	for i := range 4 {
		k.AddMap(f.plain.Then(func(x byte) byte { return x&byteOf(key, i)<<1 ^ byteOf(added, 4+i) }, f.difference))
		k.AddMap(f.plain.Then(func(x byte) byte { return x & byteOf(key, i) >> 7 }, f.difference))
	}
}

// addMixUpper also adds the upper word of added.
func (k *keyList) addMixUpper(f form, key, added uint64) {
	for i := range 4 {
		k.AddMap(f.plain.Then(func(x byte) byte { return (x | byteOf(key, 4+i)) ^ byteOf(added, i) }, f.difference))
	}
}
