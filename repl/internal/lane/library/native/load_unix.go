//go:build !static && (amd64 || arm64) && (darwin || (linux && !android))

package native

import "github.com/ebitengine/purego"

func load(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func lookUp(handle uintptr, name string) uintptr {
	address, _ := purego.Dlsym(handle, name) // zero says that it is absent
	return address
}

func call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
