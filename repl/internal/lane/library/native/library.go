// Package native loads a shared library and calls it, without cgo.
//
// One call from Go costs over 100 ns, which is more than many operations that we time. So timed work is
// a Script: a table of calls that a loop in assembly replays without coming back to Go.
//
// Only 64-bit, little-endian processors are supported, and only arguments that are integers or
// pointers. The build tag "static" leaves all of it out, so that the program needs no libc.
package native

import (
	"bytes"
	"errors"
	"unsafe"
)

// Word is a C integer or pointer.
type Word uintptr

// ErrUnsupported is what Open returns in a build that cannot load libraries.
var ErrUnsupported = errors.New("this build cannot load libraries")

// Library is one or more loaded files that make up a library. It is never unloaded.
type Library struct{ handles []uintptr }

// Open loads a library, which runs its initialisers.
func Open(path string) (*Library, error) {
	handle, err := load(path)
	if err != nil {
		return nil, err
	}
	return &Library{[]uintptr{handle}}, nil
}

// Add takes in a further file, whose symbols are searched last.
func (l *Library) Add(other *Library) { l.handles = append(l.handles, other.handles...) }

// Symbol returns the address of a function or variable, or zero if there is none.
func (l *Library) Symbol(name string) Word {
	for _, handle := range l.handles {
		if address := lookUp(handle, name); address != 0 {
			return Word(address)
		}
	}
	return 0
}

// Has reports whether the library exports a name.
func (l *Library) Has(name string) bool { return l.Symbol(name) != 0 }

// pointer turns an address in the library's memory, which Go's collector ignores, into a pointer.
func (w Word) pointer() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&w)) }

// Int returns a result of C's type int, whose upper half is undefined.
func (w Word) Int() int { return int(int32(w)) }

// Read copies n bytes from the address.
func (w Word) Read(n int) []byte { return bytes.Clone(unsafe.Slice((*byte)(w.pointer()), n)) }

// Text copies the C string at the address. A null pointer is the empty string.
func (w Word) Text() string {
	var text []byte
	for ; w != 0 && *(*byte)(w.pointer()) != 0; w++ {
		text = append(text, *(*byte)(w.pointer()))
	}
	return string(text)
}
