package slhdsa

import (
	"bytes"
	"errors"

	"sslspeed/algos/internal/secret"
)

const (
	maxN         = 32
	maxFORSTrees = 35
	batchSize    = 64 // of leaves and nodes; no more than maxChains
)

var errPublicKey = errors.New("the public key has the wrong length")

// parameters is a row of table 2. height is h′, and a is a FORS tree's height.
type parameters struct{ n, layers, height, a, k int }

func (p parameters) chains() int { return 2*p.n + checksumDigits }

func (p parameters) forsSize() int { return p.k * (1 + p.a) * p.n }

func (p parameters) xmssSize() int { return (p.chains() + p.height) * p.n }

func (p parameters) signatureSize() int { return p.n + p.forsSize() + p.layers*p.xmssSize() }

// position is a key pair in the hypertree's lowest layer, and the leaves that it opens in its FORS trees.
type position struct {
	tree    uint64
	keyPair int
	leaves  [maxFORSTrees]int // counted across all the trees
}

// rise moves to the key pair that signs this one's tree.
func (at *position) rise(height int) {
	at.tree, at.keyPair = at.tree>>height, int(at.tree&(1<<height-1))
}

// locate finds where a message is signed (Algorithm 19, lines 5 to 10).
func (f *forest) locate(randomiser, public, message []byte) (at position) {
	treeBits := (f.layers - 1) * f.height
	forsEnd := (f.k*f.a + 7) / 8
	treeEnd := forsEnd + (treeBits+7)/8
	digest := f.many[:treeEnd+(f.height+7)/8]
	f.digest(digest, randomiser, public, message)
	bitsBefore := func(end, count int) (number uint64) {
		for bit := end - count; bit < end; bit++ {
			number = number<<1 | uint64(digest[bit/8]>>(7-bit%8)&1)
		}
		return number
	}
	at.tree, at.keyPair = bitsBefore(8*treeEnd, treeBits), int(bitsBefore(8*len(digest), f.height))
	for i := range f.k {
		at.leaves[i] = i<<f.a + int(bitsBefore((i+1)*f.a, f.a))
	}
	return at
}

// signer is a key pair, and room to work in. It keeps no tree between signatures. It belongs to one
// goroutine, and what a method returns lasts until the next call.
type signer struct {
	forest
	private          []byte // SK.seed, SK.prf, PK.seed and PK.root
	signature, nodes []byte
	signed           []byte // what the next layer signs
}

func newSigner(p parameters, h hashes) *signer {
	return &signer{
		forest: newForest(p, h), private: make([]byte, 4*p.n), signature: make([]byte, p.signatureSize()),
		nodes: make([]byte, p.n<<max(p.a, p.height)), signed: make([]byte, p.n),
	}
}

func (s *signer) public() []byte { return s.private[2*s.n:] }

// generate replaces the key pair by the one from three seeds (Algorithm 18), and returns the public key.
func (s *signer) generate(seeds []byte) []byte {
	copy(s.private, seeds)
	s.setKey(s.node(s.private, 2), s.node(s.private, 1))
	s.enter(s.layers-1, 0)
	for leaf := range 1 << s.height {
		s.wotsLeaf(s.node(s.nodes, leaf), s.node(s.private, 0), leaf, nil, nil)
	}
	copy(s.node(s.private, 3), s.reduce(s.nodes[:s.n<<s.height], address{kind: xmssTree}, 0, nil))
	return secret.RevealAll(s.public())
}

// sign is Algorithm 19, with an empty context. The deterministic variant has PK.seed as random.
func (s *signer) sign(message, random []byte) []byte {
	randomiser := s.node(s.signature, 0)
	s.randomise(randomiser, random, message)
	at := s.locate(secret.RevealAll(randomiser), secret.RevealAll(s.public()), message)
	s.enter(0, at.tree)
	s.signFORS(s.signature[s.n:], &at)
	for layer := range s.layers {
		s.enter(layer, at.tree)
		s.signXMSS(s.signature[s.n+s.forsSize()+layer*s.xmssSize():], at.keyPair)
		at.rise(s.height)
	}
	return s.signature
}

// signFORS is Algorithm 16. It leaves the FORS public key in s.signed.
func (s *signer) signFORS(signature []byte, at *position) {
	for tree, opened := range at.leaves[:s.k] {
		first, part := tree<<s.a, signature[tree*(1+s.a)*s.n:]
		for done := 0; done < 1<<s.a; done += batchSize {
			batch := s.ones[:batchSize]
			for i := range batch {
				s.set(batch[i][:], address{forsSecret, at.keyPair, 0, first + done + i}, s.node(s.private, 0))
			}
			s.deriveSecrets(batch, forsTree)
			if i := opened - first - done; i >= 0 && i < batchSize {
				copy(part, s.value(&batch[i]))
			}
			s.sumOnes(batch)
			for i := range batch {
				copy(s.node(s.nodes, done+i), s.value(&batch[i]))
			}
		}
		root := s.reduce(s.nodes[:s.n<<s.a], address{forsTree, at.keyPair, 0, first}, opened-first, part[s.n:])
		copy(s.node(s.many[s.valueAt:], tree), root)
	}
	s.join(s.signed, address{kind: forsRoots, keyPair: at.keyPair}, s.k)
}

// signXMSS signs s.signed in the current tree (Algorithm 10), and replaces it by that tree's root.
func (s *signer) signXMSS(signature []byte, keyPair int) {
	all := digitsOf(secret.RevealAll(s.signed)) // a verifier computes it too
	for leaf := range 1 << s.height {
		var digits []byte
		if leaf == keyPair {
			digits = all[:s.chains()]
		}
		s.wotsLeaf(s.node(s.nodes, leaf), s.node(s.private, 0), leaf, digits, signature)
	}
	copy(s.signed, s.reduce(s.nodes[:s.n<<s.height], address{kind: xmssTree}, keyPair, signature[s.chains()*s.n:]))
}

// verifier is a public key, and room to work in. It belongs to one goroutine.
type verifier struct {
	forest
	public, root []byte
}

func newVerifier(p parameters, h hashes, public []byte) (*verifier, error) {
	if len(public) != 2*p.n {
		return nil, errPublicKey
	}
	v := &verifier{forest: newForest(p, h), public: bytes.Clone(public), root: make([]byte, p.n)}
	v.setKey(v.node(v.public, 0), nil)
	return v, nil
}

// verify is Algorithm 20, with an empty context.
func (v *verifier) verify(message, signature []byte) bool {
	if len(signature) != v.signatureSize() {
		return false
	}
	at := v.locate(v.node(signature, 0), v.public, message)
	v.enter(0, at.tree)
	v.recoverFORS(signature[v.n:], &at)
	for layer := range v.layers {
		part := signature[v.n+v.forsSize()+layer*v.xmssSize():]
		v.enter(layer, at.tree)
		v.wotsRecover(v.root, part, at.keyPair)
		v.ascend(v.root, []int{at.keyPair}, address{kind: xmssTree}, v.height, part[v.chains()*v.n:], 0)
		at.rise(v.height)
	}
	return bytes.Equal(v.root, v.node(v.public, 1))
}

// recoverFORS leaves in v.root the FORS public key that a signature implies (Algorithm 17).
func (v *verifier) recoverFORS(signature []byte, at *position) {
	leaves, batch, roots := at.leaves[:v.k], v.ones[:v.k], v.many[v.valueAt:]
	for i, leaf := range leaves {
		v.set(batch[i][:], address{forsTree, at.keyPair, 0, leaf}, v.node(signature, i*(1+v.a)))
	}
	v.sumOnes(batch)
	for i := range batch {
		copy(v.node(roots, i), v.value(&batch[i]))
	}
	v.ascend(roots, leaves, address{kind: forsTree, keyPair: at.keyPair}, v.a, signature[v.n:], 1+v.a)
	v.join(v.root, address{kind: forsRoots, keyPair: at.keyPair}, v.k)
}
