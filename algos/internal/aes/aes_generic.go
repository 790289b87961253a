package aes

import "sslspeed/algos/internal/kernel"

// portable looks up tables by secret bytes, as the standard library's plain Go does, so it does not
// run in constant time.
var portable = engine{
	setKey: setMirroredKey,
	ecb:    bothWays(ecbGeneric),
	cbc:    routines{cbcEncryptGeneric, cbcDecryptGeneric},
	ige:    bothWays(igeGeneric),
	xts:    bothWays(xtsGeneric),
	ctr:    ctrGeneric,
}

// setMirroredKey exchanges columns 1 and 3 of the keys for decryption. With the state's exchanged too,
// InvShiftRows becomes ShiftRows, and one function runs the rounds of both directions.
func setMirroredKey(s *state, key []byte, direction kernel.Direction) {
	s.setKey(key, direction)
	if direction == kernel.Decrypting {
		for i := range s.keys.keys {
			k := &s.keys.keys[i]
			k[1], k[3] = k[3], k[1]
		}
	}
}

// Encrypt encrypts one block in portable Go.
func (s *Schedule) Encrypt(x Block) Block {
	a, b, c, d := s.run(&forward, uint32(x.Low), uint32(x.Low>>32), uint32(x.High), uint32(x.High>>32))
	return Block{uint64(a) | uint64(b)<<32, uint64(c) | uint64(d)<<32}
}

// RoundFunction returns a round of encryption other than the last, in portable Go.
func RoundFunction() func(x, key Block) Block {
	deriveTables()
	return round
}

func round(x, key Block) Block {
	a, b, c, d := uint32(x.Low), uint32(x.Low>>32), uint32(x.High), uint32(x.High>>32)
	return key.XOR(Block{
		uint64(forward.mix(a, b, c, d)) | uint64(forward.mix(b, c, d, a))<<32,
		uint64(forward.mix(c, d, a, b)) | uint64(forward.mix(d, a, b, c))<<32,
	})
}

func (s *Schedule) decrypt(x Block) Block {
	a, d, c, b := s.run(&inverse, uint32(x.Low), uint32(x.High>>32), uint32(x.High), uint32(x.Low>>32))
	return Block{uint64(a) | uint64(b)<<32, uint64(c) | uint64(d)<<32}
}

func (s *Schedule) run(t *tables, a, b, c, d uint32) (_, _, _, _ uint32) {
	k := &s.keys[0]
	a, b, c, d = a^k[0], b^k[1], c^k[2], d^k[3]
	middle := s.keys[1:s.rounds]
	for i := range middle {
		k = &middle[i]
		a, b, c, d = k[0]^t.mix(a, b, c, d), k[1]^t.mix(b, c, d, a), k[2]^t.mix(c, d, a, b), k[3]^t.mix(d, a, b, c)
	}
	k = &s.keys[s.rounds]
	return k[0] ^ t.substitute(a, b, c, d), k[1] ^ t.substitute(b, c, d, a),
		k[2] ^ t.substitute(c, d, a, b), k[3] ^ t.substitute(d, a, b, c)
}

// permutation is the block cipher in one direction.
type permutation func(*Schedule, Block) Block

func bothWays(run func(p permutation, s *state, dst, src []byte)) routines {
	return routines{
		func(s *state, dst, src []byte) { run((*Schedule).Encrypt, s, dst, src) },
		func(s *state, dst, src []byte) { run((*Schedule).decrypt, s, dst, src) },
	}
}

func ecbGeneric(permute permutation, s *state, dst, src []byte) {
	for i := 0; i < len(src); i += BlockSize {
		permute(&s.keys, Load(src[i:])).Store(dst[i:])
	}
}

func cbcEncryptGeneric(s *state, dst, src []byte) {
	firstKey := s.keys.roundKey(0)
	out := s.chain[0].get().XOR(firstKey)
	for i := 0; i < len(src); i += BlockSize {
		out = s.keys.Encrypt(out.XOR(Load(src[i:])))
		out.Store(dst[i:])
	}
	s.chain[0].set(out.XOR(firstKey))
}

func cbcDecryptGeneric(s *state, dst, src []byte) {
	for i := 0; i < len(src); i += BlockSize {
		in := Load(src[i:])
		s.keys.decrypt(in).XOR(s.chain[0].get()).Store(dst[i:])
		s.chain[0].set(in)
	}
}

func igeGeneric(permute permutation, s *state, dst, src []byte) {
	out := s.chain[0].get()
	for i := 0; i < len(src); i += BlockSize {
		in := Load(src[i:])
		out = permute(&s.keys, in.XOR(out)).XOR(s.chain[1].get())
		out.Store(dst[i:])
		s.chain[1].set(in)
	}
	s.chain[0].set(out)
}

func xtsGeneric(permute permutation, s *state, dst, src []byte) {
	if s.tweakKey != nil {
		s.chain[0].set(s.tweakKey.keys.Encrypt(s.chain[1].get()))
	}
	for i := 0; i < len(src); i += BlockSize {
		tweak := s.chain[0].get()
		permute(&s.keys, Load(src[i:]).XOR(tweak)).XOR(tweak).Store(dst[i:])
		s.chain[0].set(nextTweak(tweak))
	}
}

func ctrGeneric(s *state, dst, src []byte) {
	count := s.chain[0].get()
	for i := 0; i < len(src); i += BlockSize {
		s.keys.Encrypt(count.Reversed()).XOR(Load(src[i:])).Store(dst[i:])
		count.Low++
	}
	s.chain[0].set(count)
}
