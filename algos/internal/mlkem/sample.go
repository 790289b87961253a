package mlkem

import "sslspeed/algos/internal/sha3"

// entryBlocks are enough for all but one in 120 entries of the matrix.
const entryBlocks = 3

// sampler is the streams that one operation samples its polynomials from.
type sampler struct {
	*ring
	streams     []sha3.Stream
	targets     []target
	neededByRow [maxRank]int // how many of the streams each row of the public key waits for
}

// target is where a stream goes: to an entry of the matrix (Algorithm 7) or, given η, to noise (Algorithm 8).
type target struct {
	*poly
	eta  int
	have int // coefficients of an entry
}

// planSampling lists the streams, whose seeds G will put in m.derived.
func (m *KEM) planSampling() {
	rho, sigma := m.derived[:seedSize], m.derived[seedSize:]
	noise := func(s *sampler, first, count, eta int) {
		for i := first; i < first+count; i++ {
			s.streams = append(s.streams, sha3.Stream{Function: sha3.SHAKE256, Seed: sigma, Index: uint16(i), IndexSize: 1, Blocks: (2*eta*n/8-1)/sha3.Rate256 + 1})
			s.targets = append(s.targets, target{poly: &m.noises[i], eta: eta})
		}
	}
	key, ciphertext := &m.forKey, &m.forCiphertext
	key.ring, ciphertext.ring = m.ring, m.ring
	// The key's hash is a chain of nine blocks in ML-KEM-768. In this order of the streams, the first rows
	// are ready soon enough, and the last state is free, for five of those to run beside the later rows.
	for i := range m.k {
		for j := range m.k {
			key.streams = append(key.streams, sha3.Stream{Function: sha3.SHAKE128, Seed: rho, Index: uint16(i<<8 | j), IndexSize: 2, Blocks: entryBlocks})
			key.targets = append(key.targets, target{poly: &m.row(i)[j]})
			switch {
			case i == 0 && j == m.k-1: // s, and all but the last of e
				noise(key, 0, 2*m.k-1, m.eta1)
			case i == 1 && j == 0:
				noise(key, 2*m.k-1, 1, m.eta1)
			}
		}
		key.neededByRow[i] = len(key.streams)
	}
	noise(ciphertext, 0, m.k, m.eta1)
	noise(ciphertext, m.k, m.k+1, eta2)
}

func (s *sampler) take(stream int, output []byte, first bool) (more bool) {
	t := &s.targets[stream]
	if t.eta != 0 {
		s.noise(t.poly, output, t.eta)
		return false
	}
	if first {
		t.have = 0
	}
	t.have = s.sift(t.poly, t.have, output)
	return t.have < n
}
