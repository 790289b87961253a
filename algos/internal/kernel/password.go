package kernel

import "context"

// Cost is the parameters of a password hash, by name.
type Cost map[string]int

// HashPassword fills out from a password and a 16-byte salt, at a cost that its scheme accepts. It works
// on the calling thread alone, keeps nothing for the next call, and returns soon after ctx ends.
type HashPassword func(ctx context.Context, out, password, salt []byte, cost Cost) error

// Parameter is one part of a Cost.
type Parameter struct {
	Name        string
	Least, Most int
	Usual       int
	Trial       int // small, for the known answer
}

// PasswordScheme describes a password hash.
type PasswordScheme struct {
	Parameters []Parameter
	Size       int // of the output
	Kernels    func() []Kernel[HashPassword]
	// Steps is in proportion to the time that a hash takes.
	Steps func(Cost) float64
	// Memory returns the bytes that a hash takes, less a little room to work in. It is nil where that is all.
	Memory func(Cost) int64
	// Check says what is wrong with a cost whose parameters are each in range. It may be nil.
	Check func(Cost) error
	// StandardRunsOn is set where the Standard kernel cannot be stopped in the middle of a hash.
	StandardRunsOn bool
}
