//go:build unix

package kernels

import "golang.org/x/sys/unix"

func lockMemory(buffer []byte) error { return unix.Mlock(buffer) }

func unlockMemory(buffer []byte) error { return unix.Munlock(buffer) }
