package pages

import (
	"context"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// prepare picks size bytes on a huge page's boundary, and has the system fill them in with few faults.
// It is only advice: where that is refused, pages come one at a time as they are touched.
func prepare(ctx context.Context, mapped []byte, size int) ([]byte, error) {
	memory := mapped[-uintptr(unsafe.Pointer(&mapped[0]))%hugePage:][:size]
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
	for part := range slices.Chunk(memory, 16*hugePage) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		_ = unix.Madvise(part, unix.MADV_POPULATE_WRITE)
	}
	return memory, nil
}
