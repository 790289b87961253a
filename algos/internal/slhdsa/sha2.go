package slhdsa

import (
	"crypto/subtle"
	"encoding/binary"
	"math/big"
	"slices"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sha256"
	"sslspeed/algos/internal/sha512"
)

const (
	sha256Size  = 32
	sha512Size  = 64
	sha2ValueAt = 1 + 8 + addressEndSize // the address is compressed
)

// compressFunc runs a compression from start over the beginning of each block, and writes size bytes of
// the result back at offset. size is 16, 24, 32 or the whole digest's.
type compressFunc func(start *[sha512Size]byte, blocks []block, offset, size int)

// compressor is code for many blocks side by side, if there is any.
type compressor struct {
	compress compressFunc
	fewest   int // below this many blocks, it is quicker to take them one by one
}

// sha2Kernels has a kernel for each of SHA-256's, as far as the portable one.
func sha2Kernels(n int) []kernel.Kernel[newHashes] {
	var kernels []kernel.Kernel[newHashes]
	for _, narrow := range sha256.Kernels(sha256Size) {
		k := kernel.Kernel[newHashes]{Name: narrow.Name, Origin: narrow.Origin, Needs: narrow.Needs}
		if k.Origin == kernel.Standard { // the scheme is still ours
			k.Name, k.Origin = "go-sha2", kernel.Assembly
		}
		wide, wideSize := narrow, sha256Size
		if n > 16 {
			wide, wideSize = sha512Like(narrow.Origin), sha512Size
			if wide.Origin == kernel.Assembly {
				k.Needs |= wide.Needs
			}
		}
		k.New = func() hashes { return newSHA2Hashes(n, narrow.New, wide.New, wideSize, k.Needs) }
		kernels = append(kernels, k)
		if k.Origin == kernel.Portable {
			break
		}
	}
	return kernels
}

// sha512Like returns SHA-512's best kernel of an origin, or failing that of any.
func sha512Like(origin kernel.Origin) kernel.Kernel[kernel.NewHash] {
	all := sha512.Kernels(sha512Size)
	return all[max(0, slices.IndexFunc(all, func(k kernel.Kernel[kernel.NewHash]) bool { return k.Origin == origin }))]
}

// seededHash is SHA-256 or SHA-512, of messages that start with PK.seed in a block of its own.
type seededHash struct {
	kernel.Hash
	compressor
	first           []byte
	keeps           bool // the Hash keeps the state after that block
	initial, seeded [sha512Size]byte
	scratch         [1]block
}

func newSeededHash(h kernel.Hash, size int, features isa.Set) *seededHash {
	s := &seededHash{Hash: h, compressor: compressorFor(size, features), first: make([]byte, 2*size)}
	for i, prime := range []int64{2, 3, 5, 7, 11, 13, 17, 19} { // FIPS 180-4, sections 5.3.3 and 5.3.5
		root := new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(prime), 2*64)).Bytes()
		copy(s.initial[i*size/8:][:size/8], root[1:])
	}
	return s
}

func (h *seededHash) setSeed(seed []byte) {
	copy(h.first, seed)
	var prefixable kernel.Prefixable
	prefixable, h.keeps = h.Hash.(kernel.Prefixable)
	if h.keeps {
		prefixable.SetPrefix(h.first)
	}
	if h.compress != nil {
		copy(h.scratch[0][:], h.first)
		h.compress(&h.initial, h.scratch[:], 0, len(h.first)/2)
		copy(h.seeded[:], h.scratch[0][:])
	}
}

// pad ends an input for compress (FIPS 180-4, section 5.1).
func (h *seededHash) pad(b *block, length int) {
	b[length] = 0x80
	binary.BigEndian.PutUint64(b[len(h.first)-8:], uint64(8*(len(h.first)+length)))
}

// sumEach replaces the start of each block's value by n bytes of its hash.
func (h *seededHash) sumEach(blocks []block, valueSize, n int) {
	if h.compress != nil && len(blocks) >= h.fewest {
		h.compress(&h.seeded, blocks, sha2ValueAt, n)
		return
	}
	for i := range blocks {
		h.sum(blocks[i][sha2ValueAt:][:n], blocks[i][:sha2ValueAt+valueSize])
	}
}

func (h *seededHash) sum(out, input []byte) {
	if !h.keeps {
		h.Absorb(h.first)
	}
	h.Finish(h.scratch[0][:], input)
	copy(out, h.scratch[0][:])
}

// sha2Hashes is section 11.2.
type sha2Hashes struct {
	n         int
	narrow    *seededHash // for F and PRF
	wide      *seededHash // for H and T: SHA-512 above the lowest security category
	plain     kernel.Hash // wide, without the seed
	plainSize int
	prfKey    []byte

	start   [1 + 8]byte
	scratch block
}

func newSHA2Hashes(n int, narrow, wide kernel.NewHash, wideSize int, features isa.Set) *sha2Hashes {
	return &sha2Hashes{
		n: n, plain: wide(), plainSize: wideSize,
		narrow: newSeededHash(narrow(), sha256Size, features), wide: newSeededHash(wide(), wideSize, features),
	}
}

func (h *sha2Hashes) setKey(publicSeed, prfKey []byte) {
	h.narrow.setSeed(publicSeed)
	h.wide.setSeed(publicSeed)
	h.prfKey = prfKey
}

func (h *sha2Hashes) header(layer int, tree uint64) []byte {
	h.start[0] = byte(layer)
	binary.BigEndian.PutUint64(h.start[1:], tree)
	return h.start[:]
}

func (h *sha2Hashes) pad(one, two *block) {
	h.narrow.pad(one, sha2ValueAt+h.n)
	h.wide.pad(two, sha2ValueAt+2*h.n)
}

func (h *sha2Hashes) sumOnes(blocks []block) { h.narrow.sumEach(blocks, h.n, h.n) }

func (h *sha2Hashes) sumTwos(blocks []block) { h.wide.sumEach(blocks, 2*h.n, h.n) }

func (h *sha2Hashes) sumMany(out, input []byte) { h.wide.sum(out, input) }

// hash returns the unseeded hash of the parts, which lasts until the next.
func (h *sha2Hashes) hash(parts ...[]byte) []byte {
	for _, part := range parts {
		h.plain.Absorb(part)
	}
	sum := h.wide.scratch[0][:h.plainSize]
	h.plain.Finish(sum, nil)
	return sum
}

// randomise is HMAC (FIPS 198-1), keyed for each signature so that a new key allocates nothing.
func (h *sha2Hashes) randomise(out, random, message []byte) {
	padded := func(with byte) []byte {
		key := h.scratch[:2*h.plainSize]
		for i := range key {
			key[i] = with
		}
		subtle.XORBytes(key, key, h.prfKey)
		return key
	}
	inner := h.hash(padded(0x36), random, emptyContext, message)
	copy(out, h.hash(padded(0x5c), inner))
}

// digest stretches a hash of the message with MGF1 (RFC 8017, appendix B.2.1).
func (h *sha2Hashes) digest(out, randomiser, public, message []byte) {
	seed := append(append(h.scratch[:0], randomiser...), public[:h.n]...)
	seed = append(seed, h.hash(randomiser, public, emptyContext, message)...)
	for counter := uint32(0); len(out) > 0; counter++ {
		out = out[copy(out, h.hash(binary.BigEndian.AppendUint32(seed, counter))):]
	}
}
