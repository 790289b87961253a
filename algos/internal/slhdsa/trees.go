package slhdsa

import "encoding/binary"

const (
	chainEnd       = 15 // w − 1
	checksumDigits = 3
	maxChains      = 2*maxN + checksumDigits
	addressEndSize = 1 + 3*4
)

// addressType is a row of table 1's types of address.
type addressType byte

const (
	wotsHash addressType = iota
	wotsKey
	xmssTree
	forsTree
	forsRoots
	wotsSecret
	forsSecret
)

// address is what tells hashes apart within one tree of the hypertree (section 4.2).
type address struct {
	kind    addressType
	keyPair int
	level   int // a chain, or a height
	index   int // a step along the chain, or a node at that height
}

// forest computes the parts of a key or a signature, a batch of independent hashes at a time.
type forest struct {
	parameters
	hashes
	start      []byte // the header of the current tree
	valueAt    int
	ones, twos []block // padded for one value, and for two
	many       []byte  // T's input
}

func newForest(p parameters, h hashes) forest {
	f := forest{parameters: p, hashes: h, start: h.header(0, 0), ones: make([]block, maxChains), twos: make([]block, maxChains)}
	f.valueAt = len(f.start) + addressEndSize
	f.many = make([]byte, f.valueAt+maxChains*p.n)
	for i := range maxChains {
		h.pad(&f.ones[i], &f.twos[i])
	}
	return f
}

func (f *forest) enter(layer int, tree uint64) { f.start = f.header(layer, tree) }

// set starts an input with its header and address, and then the value.
func (f *forest) set(input []byte, a address, value []byte) {
	end := input[copy(input, f.start):]
	end[0] = byte(a.kind)
	binary.BigEndian.PutUint32(end[1:], uint32(a.keyPair))
	binary.BigEndian.PutUint32(end[5:], uint32(a.level))
	binary.BigEndian.PutUint32(end[9:], uint32(a.index))
	copy(end[addressEndSize:], value)
}

func (f *forest) value(b *block) []byte { return b[f.valueAt:][:f.n] }

// node returns the ith hash in a string of them.
func (f *forest) node(nodes []byte, i int) []byte { return nodes[i*f.n:][:f.n] }

// deriveSecrets runs PRF over blocks that were set to SK.seed, and gives their addresses the next type.
func (f *forest) deriveSecrets(blocks []block, next addressType) {
	f.sumOnes(blocks)
	for i := range blocks {
		blocks[i][f.valueAt-addressEndSize] = byte(next)
	}
}

// advance takes one step along each chain (Algorithm 5).
func (f *forest) advance(chains []block, step int) {
	for i := range chains {
		chains[i][f.valueAt-1] = byte(step)
	}
	f.sumOnes(chains)
}

// join hashes the first count values in f.many to one.
func (f *forest) join(out []byte, a address, count int) {
	f.set(f.many, a, nil)
	f.sumMany(out, f.many[:f.valueAt+count*f.n])
}

// digitsOf says how far along each chain a message's signature is (Algorithm 7, lines 1 to 7).
func digitsOf(message []byte) (digits [maxChains]byte) {
	checksum := 2 * len(message) * chainEnd
	for i, b := range message {
		digits[2*i], digits[2*i+1] = b>>4, b&15
		checksum -= int(b>>4 + b&15)
	}
	for i := range checksumDigits {
		digits[2*len(message)+i] = byte(checksum >> (4 * (checksumDigits - 1 - i)) & 15)
	}
	return digits
}

// wotsLeaf computes a one-time public key (Algorithm 6). Given digits, it also copies out their
// signature (Algorithm 7) as the chains pass them.
func (f *forest) wotsLeaf(out, secretSeed []byte, keyPair int, digits, signature []byte) {
	chains := f.ones[:f.chains()]
	for i := range chains {
		f.set(chains[i][:], address{wotsSecret, keyPair, i, 0}, secretSeed)
	}
	f.deriveSecrets(chains, wotsHash)
	for step := range chainEnd + 1 {
		for i, digit := range digits {
			if int(digit) == step {
				copy(f.node(signature, i), f.value(&chains[i]))
			}
		}
		if step < chainEnd {
			f.advance(chains, step)
		}
	}
	for i := range chains {
		copy(f.node(f.many[f.valueAt:], i), f.value(&chains[i]))
	}
	f.join(out, address{kind: wotsKey, keyPair: keyPair}, len(chains))
}

// wotsRecover replaces a message by the one-time public key that its signature implies (Algorithm 8).
// The chains are sorted by where they start, so that those under way are always the first.
func (f *forest) wotsRecover(message, signature []byte, keyPair int) {
	all := digitsOf(message)
	digits := all[:f.chains()]
	var next [chainEnd + 2]int // for each digit, the block that its next chain gets
	for _, digit := range digits {
		next[digit+1]++
	}
	for digit := range chainEnd {
		next[digit+1] += next[digit]
	}
	var chainIn [maxChains]int
	for i, digit := range digits {
		f.set(f.ones[next[digit]][:], address{wotsHash, keyPair, i, 0}, f.node(signature, i))
		chainIn[next[digit]] = i
		next[digit]++
	}
	for step := range chainEnd {
		f.advance(f.ones[:next[step]], step)
	}
	for at, i := range chainIn[:len(digits)] {
		copy(f.node(f.many[f.valueAt:], i), f.value(&f.ones[at]))
	}
	f.join(message, address{kind: wotsKey, keyPair: keyPair}, len(digits))
}

// reduce hashes a tree's leaves down to its root, in place, and copies out one leaf's authentication
// path unless that is nil. first is the first leaf's address.
func (f *forest) reduce(nodes []byte, first address, leaf int, path []byte) (root []byte) {
	for count := len(nodes) / f.n / 2; count > 0; count /= 2 {
		if path != nil {
			copy(f.node(path, first.level), f.node(nodes, leaf>>first.level^1))
		}
		first.level, first.index = first.level+1, first.index/2
		for done := 0; done < count; done += batchSize {
			batch := f.twos[:min(count-done, batchSize)]
			for i := range batch {
				at := first
				at.index += done + i
				f.set(batch[i][:], at, nodes[2*(done+i)*f.n:][:2*f.n])
			}
			f.sumTwos(batch)
			for i := range batch {
				copy(f.node(nodes, done+i), f.value(&batch[i]))
			}
		}
	}
	return f.node(nodes, 0)
}

// ascend replaces leaves of several trees by their roots. Each tree's authentication path is stride
// hashes after the one before (Algorithms 11 and 17).
func (f *forest) ascend(nodes []byte, leaves []int, a address, height int, paths []byte, stride int) {
	batch := f.twos[:len(leaves)]
	for level := range height {
		for i, leaf := range leaves {
			left, right := f.node(nodes, i), f.node(paths, i*stride+level)
			if leaf>>level&1 == 1 {
				left, right = right, left
			}
			a.level, a.index = level+1, leaf>>(level+1)
			f.set(batch[i][:], a, left)
			copy(batch[i][f.valueAt+f.n:], right)
		}
		f.sumTwos(batch)
		for i := range batch {
			copy(f.node(nodes, i), f.value(&batch[i]))
		}
	}
}
