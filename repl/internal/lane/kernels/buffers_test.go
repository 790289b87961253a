package kernels

import (
	"testing"
	"unsafe"

	"sslspeed/algos"
)

func TestBuffersAreSeparateAndMisalignedAsAsked(t *testing.T) {
	b := buffers{size: 100, misalign: 3}
	first := b.message(0, 100)
	second := b.message(1, 100)
	if &first[0] == &second[0] || uintptr(unsafe.Pointer(&second[0]))%4096 != 3 || cap(second) < 100+algos.Headroom {
		t.Errorf("the buffers are at %p and %p, with room for %d", first, second, cap(second))
	}
}
