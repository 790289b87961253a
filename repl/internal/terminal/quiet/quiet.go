// Package quiet keeps bubbletea from questioning the terminal as the program starts.
//
// Its init asks for the background colour, which swallows whatever was typed ahead and stalls for five
// seconds if the terminal does not answer. It does not ask a dumb terminal. This package imports only
// os, and so is initialised first; an end-to-end test holds that.
package quiet

import "os"

var term, termWasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") } // only a malformed name can fail

// Restore puts TERM back. Call it once every package is initialised.
func Restore() {
	if termWasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
