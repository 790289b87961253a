//go:build !static && (amd64 || arm64) && (darwin || windows || (linux && !android))

package native

// Supported reports whether this build can load libraries.
const Supported = true

// routines is filled in by the assembly.
var routines routineTable
