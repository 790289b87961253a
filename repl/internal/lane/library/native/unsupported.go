//go:build static || !(amd64 || arm64) || !(darwin || windows || (linux && !android))

package native

// Supported reports whether this build can load libraries.
const Supported = false

var routines routineTable

func load(string) (uintptr, error) { return 0, ErrUnsupported }

func lookUp(uintptr, string) uintptr { return 0 }

func call(uintptr, ...uintptr) uintptr { panic(ErrUnsupported) }
