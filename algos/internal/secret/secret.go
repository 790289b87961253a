// Package secret states which values are secret, so that Valgrind can check that private operations take
// constant time. Its functions do nothing unless the build has the memcheck tag.
//
// The method is Adam Langley's ctgrind. Memcheck follows every bit that comes from undefined memory, and
// reports any branch or address that depends on one, so a secret is marked as undefined. It does not see
// an instruction whose own time varies, as a division's may, and it cannot run AVX-512.
package secret

import "unsafe"

// Mark makes values secret, and with them all that is computed from them. It returns them.
func Mark[T comparable](values []T) []T {
	if checking {
		mark(bytesOf(values))
	}
	return values
}

func bytesOf[T comparable](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// Reveal returns a value that came from a secret but may be known: a signature, or whether a random
// draw was rejected. Each use needs such a reason.
func Reveal[T comparable](value T) T {
	if checking {
		reveal(bytesOf(unsafe.Slice(&value, 1)))
	}
	return value
}

// RevealAll is Reveal for the elements of a slice, in place.
func RevealAll[T comparable](values []T) []T {
	if checking && len(values) > 0 {
		reveal(bytesOf(values))
	}
	return values
}
