//go:build unix

package pages

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

func withBytes(ctx context.Context, size int, use func([]byte) error) (err error) {
	mapped, err := unix.Mmap(-1, 0, size+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return fmt.Errorf("taking %d MiB: %w", size>>20, err)
	}
	defer func() { err = errors.Join(err, unix.Munmap(mapped)) }()
	memory, err := prepare(ctx, mapped, size)
	if err != nil {
		return err
	}
	return use(memory)
}
