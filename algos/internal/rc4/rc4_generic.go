package rc4

import "sslspeed/algos/internal/kernel"

type portable struct {
	s    [256]uint32
	i, j uint8
}

func newPortable(key, _ []byte, _ kernel.Direction) kernel.Cipher {
	return &portable{s: schedule(key), i: 1}
}

// Crypt loads the next s[i] before the swap, so that j's chain does not pass through memory.
func (c *portable) Crypt(dst, src []byte) {
	dst = dst[:len(src)]
	s, i, j := &c.s, uint(c.i), uint(c.j)
	for at := 0; at < len(src); at++ {
		for x := s[i&255]; uint(at) < uint(len(src)); at++ {
			j = uint(uint8(j + uint(x)))
			slot := &s[i&255]
			i = uint(uint8(i + 1))
			y, next := s[j], s[i]
			*slot, s[j] = y, x
			dst[at] = src[at] ^ uint8(s[uint8(x+y)])
			x = next
			if i == j {
				break // the swap has made next stale
			}
		}
	}
	c.i, c.j = uint8(i), uint8(j)
}
