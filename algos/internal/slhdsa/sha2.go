package slhdsa

import (
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/sha256"
	"sslspeed/algos/internal/sha512"
)

const (
	sha256Size    = 32
	sha512Size    = 64
	sha2ValueAt   = 1 + 8 + addressEndSize // the address is compressed
	sha256Initial = "6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19"
)

// compressFunc runs SHA-256's compression from start over the first 64 bytes of each block, and writes
// size bytes of the result back at offset. size is 16, 24 or 32.
type compressFunc func(start *[sha256Size]byte, blocks []block, offset, size int)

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
		k.New = func() hashes { return newSHA2Hashes(n, narrow.New, wide.New, wideSize, compressorFor(k.Needs)) }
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
	first   []byte
	keeps   bool // the state after that block
	scratch [sha512Size]byte
}

func (h *seededHash) setSeed(seed []byte) {
	copy(h.first, seed)
	var prefixable kernel.Prefixable
	if prefixable, h.keeps = h.Hash.(kernel.Prefixable); h.keeps {
		prefixable.SetPrefix(h.first)
	}
}

func (h *seededHash) sum(out, input []byte) {
	if !h.keeps {
		h.Absorb(h.first)
	}
	h.Finish(h.scratch[:], input)
	copy(out, h.scratch[:])
}

// sha2Hashes is section 11.2.
type sha2Hashes struct {
	n         int
	narrow    *seededHash // for F and PRF
	wide      *seededHash // for H and T: SHA-512 above the lowest security category
	plain     kernel.Hash // wide, without the seed
	plainSize int
	prfKey    []byte

	compress        compressFunc // nil where narrow takes blocks one by one
	initial, seeded [sha256Size]byte

	start   [1 + 8]byte
	scratch [1]block
}

func newSHA2Hashes(n int, narrow, wide kernel.NewHash, wideSize int, compress compressFunc) *sha2Hashes {
	return &sha2Hashes{
		n: n, plain: wide(), plainSize: wideSize,
		narrow:   &seededHash{Hash: narrow(), first: make([]byte, 2*sha256Size)},
		wide:     &seededHash{Hash: wide(), first: make([]byte, 2*wideSize)},
		compress: compress, initial: [sha256Size]byte(kernel.Must(hex.DecodeString(sha256Initial))),
	}
}

func (h *sha2Hashes) setKey(publicSeed, prfKey []byte) {
	h.narrow.setSeed(publicSeed)
	h.wide.setSeed(publicSeed)
	h.prfKey = prfKey
	if h.compress != nil {
		copy(h.scratch[0][:], h.narrow.first)
		h.compress(&h.initial, h.scratch[:], 0, sha256Size)
		copy(h.seeded[:], h.scratch[0][:])
	}
}

func (h *sha2Hashes) header(layer int, tree uint64) []byte {
	h.start[0] = byte(layer)
	binary.BigEndian.PutUint64(h.start[1:], tree)
	return h.start[:]
}

// pad is SHA-256's padding, which only compress reads. An input too long for it is SHA-512's.
func (h *sha2Hashes) pad(b *block, length int) {
	const blockSize, lengthSize = 64, 8
	if length < blockSize-lengthSize {
		b[length] = 0x80
		binary.BigEndian.PutUint64(b[blockSize-lengthSize:], uint64(8*(blockSize+length)))
	}
}

func (h *sha2Hashes) sumOnes(blocks []block) { h.sumEach(h.narrow, blocks, h.n) }

func (h *sha2Hashes) sumTwos(blocks []block) { h.sumEach(h.wide, blocks, 2*h.n) }

func (h *sha2Hashes) sumEach(hash *seededHash, blocks []block, valueSize int) {
	if h.compress != nil && len(hash.first) == 2*sha256Size {
		h.compress(&h.seeded, blocks, sha2ValueAt, h.n)
		return
	}
	for i := range blocks {
		hash.sum(blocks[i][sha2ValueAt:][:h.n], blocks[i][:sha2ValueAt+valueSize])
	}
}

func (h *sha2Hashes) sumMany(out, input []byte) { h.wide.sum(out, input) }

// hash returns the unseeded hash of the parts, which lasts until the next.
func (h *sha2Hashes) hash(parts ...[]byte) []byte {
	for _, part := range parts {
		h.plain.Absorb(part)
	}
	sum := h.wide.scratch[:h.plainSize]
	h.plain.Finish(sum, nil)
	return sum
}

// randomise is HMAC (FIPS 198-1), keyed for each signature so that a new key allocates nothing.
func (h *sha2Hashes) randomise(out, random, message []byte) {
	padded := func(with byte) []byte {
		key := h.scratch[0][:2*h.plainSize]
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
	seed := append(append(h.scratch[0][:0], randomiser...), public[:h.n]...)
	seed = append(seed, h.hash(randomiser, public, emptyContext, message)...)
	for counter := uint32(0); len(out) > 0; counter++ {
		out = out[copy(out, h.hash(binary.BigEndian.AppendUint32(seed, counter))):]
	}
}
