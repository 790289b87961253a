// Package pages lends a memory-hard function its memory. A C library takes that from the system for each
// hash and gives it back, which is a good part of the time, so nothing is kept here either.
package pages

import (
	"context"
	"fmt"
	"math"
	"unsafe"
)

// With calls use on n new elements, which must hold no pointer and are gone when it returns.
func With[T any](ctx context.Context, n int64, use func([]T) error) error {
	var element T
	size := n * int64(unsafe.Sizeof(element))
	if size > math.MaxInt-hugePage {
		return fmt.Errorf("%d MiB is more than a 32-bit program can address", size>>20)
	}
	return withBytes(ctx, int(size), func(memory []byte) error {
		return use(unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n))
	})
}

const hugePage = 2 << 20
