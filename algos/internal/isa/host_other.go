//go:build purego || !(amd64 || arm64)

package isa

// Host returns no features: this build has no kernel that could use one.
func Host() Set { return 0 }

// Brand returns nothing: this build cannot ask the processor.
func Brand() string { return "" }

// ReadSignature returns nothing: only x86 has one.
func ReadSignature() Signature { return Signature{} }
