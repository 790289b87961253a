package kernels

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func lockMemory(buffer []byte) error {
	return windows.VirtualLock(uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
}

func unlockMemory(buffer []byte) error {
	return windows.VirtualUnlock(uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
}
