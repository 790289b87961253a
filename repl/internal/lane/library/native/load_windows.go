//go:build !static && (amd64 || arm64)

package native

import (
	"syscall"

	"golang.org/x/sys/windows"
)

func load(path string) (uintptr, error) {
	// The flag makes the library's own folder the first place to look for what it needs.
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	return uintptr(handle), err
}

func lookUp(handle uintptr, name string) uintptr {
	address, _ := windows.GetProcAddress(windows.Handle(handle), name) // zero says that it is absent
	return address
}

func call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(function, args...)
	return result
}
