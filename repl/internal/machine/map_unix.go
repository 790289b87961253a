//go:build unix

package machine

import "golang.org/x/sys/unix"

// canMap asks the system for memory, and gives it back untouched.
func canMap(bytes int) bool {
	memory, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(memory) == nil
}
