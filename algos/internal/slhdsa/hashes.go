package slhdsa

import (
	"encoding/binary"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/sha3"
)

// block starts with one input of F, PRF or H: a header that ends in the address, and then the value
// to hash. Its padding is written once, and stays.
type block = sha3.Block

// hashes is a parameter set's functions (section 11).
type hashes interface {
	// setKey gives it PK.seed and SK.prf. A verifier has only the first.
	setKey(publicSeed, prfKey []byte)
	// header returns the start of every input in one tree of the hypertree: all before the address's type.
	header(layer int, tree uint64) []byte
	// pad prepares a block for one value, and a block for two.
	pad(one, two *block)
	// sumOnes is F and PRF, and sumTwos is H. Each hash replaces the start of its block's value.
	sumOnes(blocks []block)
	sumTwos(blocks []block)
	// sumMany is T.
	sumMany(out, input []byte)
	// randomise is PRF_msg, and digest is H_msg. Both put the empty context before the message.
	randomise(out, random, message []byte)
	digest(out, randomiser, public, message []byte)
}

// emptyContext is what Algorithms 22 and 24 put before a message that is not hashed first and has no context.
var emptyContext = []byte{0, 0}

// shakeHashes is section 11.1.
type shakeHashes struct {
	keccak *sha3.Keccak
	n      int
	prfKey []byte
	start  []byte // PK.seed, the layer, the tree, and three bytes of the type that are always zero
}

func newShakeHashes(n int, features isa.Set) *shakeHashes {
	return &shakeHashes{keccak: sha3.NewKeccak(features), n: n, start: make([]byte, n+4+12+3)}
}

func (h *shakeHashes) setKey(publicSeed, prfKey []byte) {
	copy(h.start, publicSeed)
	h.prfKey = prfKey
}

func (h *shakeHashes) header(layer int, tree uint64) []byte {
	binary.BigEndian.PutUint32(h.start[h.n:], uint32(layer))
	binary.BigEndian.PutUint64(h.start[h.n+8:], tree)
	return h.start
}

func (h *shakeHashes) pad(one, two *block) {
	sha3.SHAKE256.Pad(one, len(h.start)+addressEndSize+h.n)
	sha3.SHAKE256.Pad(two, len(h.start)+addressEndSize+2*h.n)
}

func (h *shakeHashes) sumOnes(blocks []block) {
	h.keccak.SumPadded(blocks, len(h.start)+addressEndSize, h.n)
}

func (h *shakeHashes) sumTwos(blocks []block) { h.sumOnes(blocks) }

func (h *shakeHashes) sumMany(out, input []byte) { h.keccak.Sum(sha3.SHAKE256, out, input) }

func (h *shakeHashes) randomise(out, random, message []byte) {
	h.keccak.Sum(sha3.SHAKE256, out, h.prfKey, random, emptyContext, message)
}

func (h *shakeHashes) digest(out, randomiser, public, message []byte) {
	h.keccak.Sum(sha3.SHAKE256, out, randomiser, public, emptyContext, message)
}
