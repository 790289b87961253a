//go:build unix

package worker

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// takeStandardStreams keeps the pipes to the parent from a library that prints, or asks for a PIN.
func takeStandardStreams() (in, out *os.File, err error) {
	input, inputErr := unix.Dup(unix.Stdin)
	output, outputErr := unix.Dup(unix.Stdout)
	null, nullErr := unix.Open(os.DevNull, unix.O_RDONLY, 0)
	if err := errors.Join(inputErr, outputErr, nullErr); err != nil {
		return nil, nil, err
	}
	unix.CloseOnExec(input)
	unix.CloseOnExec(output)
	err = errors.Join(unix.Dup2(null, unix.Stdin), unix.Dup2(unix.Stderr, unix.Stdout))
	return os.NewFile(uintptr(input), "requests"), os.NewFile(uintptr(output), "replies"), err
}
