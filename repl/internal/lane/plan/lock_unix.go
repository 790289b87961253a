//go:build unix

package plan

import "golang.org/x/sys/unix"

func lockMemory(buffer []byte) error { return unix.Mlock(buffer) }

func unlockMemory(buffer []byte) error { return unix.Munlock(buffer) }
