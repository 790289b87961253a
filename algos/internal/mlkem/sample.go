package mlkem

import "sslspeed/algos/internal/sha3"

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
	fields *format
	eta    int
	have   int // coefficients of an entry
	bytes  [2 * sha3.Rate256]byte
}

// planSampling lists the streams, whose seeds G will put in m.derived.
func (m *KEM) planSampling(eta1Bits, eta2Bits *format) {
	rho, sigma := m.derived[:seedSize], m.derived[seedSize:]
	noise := func(s *sampler, first, count, eta int, fields *format) {
		for i := first; i < first+count; i++ {
			s.streams = append(s.streams, sha3.Stream{Function: sha3.SHAKE256, Seed: sigma, Index: uint16(i), IndexSize: 1})
			s.targets = append(s.targets, target{poly: &m.noise[i], fields: fields, eta: eta})
		}
	}
	key, ciphertext := &m.forKey, &m.forCiphertext
	key.ring, ciphertext.ring = m.ring, m.ring
	for i := range m.k {
		for j := range m.k {
			key.streams = append(key.streams, sha3.Stream{Function: sha3.SHAKE128, Seed: rho, Index: uint16(i<<8 | j), IndexSize: 2})
			key.targets = append(key.targets, target{poly: &m.row(i)[j], fields: m.whole})
		}
		if i < 2 { // s and e run beside the first rows, so that the key's hash can run beside the last
			noise(key, i*m.k, m.k, m.eta1, eta1Bits)
		}
		key.neededByRow[i] = len(key.streams)
	}
	key.neededByRow[0] = key.neededByRow[1]
	noise(ciphertext, 0, m.k, m.eta1, eta1Bits)
	noise(ciphertext, m.k, m.k+1, eta2, eta2Bits)
}

func (s *sampler) take(stream, nth int, block *sha3.Block) (more bool) {
	t := &s.targets[stream]
	if t.eta == 0 {
		if nth == 0 {
			t.have = 0
		}
		t.have = t.fields.Sift(t.poly, t.have, block, sha3.Rate128, q)
		return t.have < n
	}
	copy(t.bytes[nth*sha3.Rate256:], block[:sha3.Rate256])
	if (nth+1)*sha3.Rate256 < t.fields.Size() {
		return true
	}
	t.fields.Unpack(t.poly, t.bytes[:], 0)
	s.binomial(t.poly, t.eta)
	return false
}
