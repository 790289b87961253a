package sha3

import (
	"bytes"
	"encoding/binary"

	"sslspeed/algos/internal/kernel"
)

// customSuffix ends a message of cSHAKE (SP 800-185, section 3.3).
const customSuffix = 0x04

// KMACKernels lists the kernels of KMAC128 or KMAC256 (SP 800-185, section 4), best first. As by
// OpenSSL's default, there is no customisation, and a tag has twice as many bits as the name says.
func KMACKernels(bits int) []kernel.Kernel[kernel.NewMAC] {
	s := shape{rate: stateSize - 2*bits/8, size: 2 * bits / 8, suffix: customSuffix}
	return kernel.Map(append(permutations(), kernel.NewPortable[absorbFunc](absorbGeneric)), func(absorb absorbFunc) kernel.NewMAC {
		return func(key []byte) kernel.Hash {
			tagBits := digits(8 * s.size)
			m := &kmac{sponge: sponge{shape: s, absorb: absorb}, ending: append(tagBits, byte(len(tagBits)))}
			m.SetPrefix(append(s.padded([]byte("KMAC"), nil), s.padded(key)...))
			return m
		}
	})
}

// kmac starts every message from the state that its key left.
type kmac struct {
	sponge
	ending []byte
}

func (m *kmac) Finish(out, last []byte) {
	m.Absorb(last)
	m.sponge.Finish(out, m.ending)
}

// digits returns a number in as few big-endian bytes as it needs, and one at least (section 2.3.1).
func digits(number int) []byte {
	all := binary.BigEndian.AppendUint64(nil, uint64(number))
	return append(bytes.TrimLeft(all[:7], "\x00"), all[7])
}

// padded returns whole blocks that hold the rate, and each string after its length (sections 2.3.2 and 2.3.3).
func (s shape) padded(strings ...[]byte) []byte {
	out := []byte{1, byte(s.rate)}
	for _, text := range strings {
		length := digits(8 * len(text))
		out = append(append(append(out, byte(len(length))), length...), text...)
	}
	return append(out, make([]byte, (s.rate-len(out)%s.rate)%s.rate)...)
}
