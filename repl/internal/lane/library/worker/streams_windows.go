package worker

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// takeStandardStreams keeps the pipes to the parent from a library that prints, or asks for a PIN.
func takeStandardStreams() (in, out *os.File, err error) {
	err = errors.Join(windows.SetStdHandle(windows.STD_INPUT_HANDLE, 0), windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr))
	return os.Stdin, os.Stdout, err
}
