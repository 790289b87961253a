package console

import (
	"bytes"
	"strings"
)

const (
	ctrlC     = 0x03
	ctrlD     = 0x04
	ctrlU     = 0x15
	ctrlW     = 0x17
	ctrlZ     = 0x1a
	escape    = 0x1b
	backspace = 0x7f

	deleteKey  = "\x1b[3~"
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// sequences are the keys of more than one byte that the editor follows, as readline knows them.
var sequences = map[string]string{
	"\x1b[A": "\x10", "\x1bOA": "\x10", // Up
	"\x1b[B": "\x0e", "\x1bOB": "\x0e", // Down
	"\x1b[C": "\x06", "\x1bOC": "\x06", // Right
	"\x1b[D": "\x02", "\x1bOD": "\x02", // Left
	"\x1b[H": "\x01", "\x1bOH": "\x01", "\x1b[1~": "\x01", "\x1b[7~": "\x01", // Home
	"\x1b[F": "\x05", "\x1bOF": "\x05", "\x1b[4~": "\x05", "\x1b[8~": "\x05", // End
	"\x1bb": "\x1bb", "\x1b[1;5D": "\x1bb", "\x1b[1;3D": "\x1bb", // a word left
	"\x1bf": "\x1bf", "\x1b[1;5C": "\x1bf", "\x1b[1;3C": "\x1bf", // a word right
	"\x1bd": "\x1bd", "\x1b\x7f": "\x1b\x7f", // delete a word
	deleteKey: "\x04",
	"\r\n":    "\r",
}

// unbound are the control keys that readline would put in the line unseen, or, for Ctrl-Space, take
// for the end of input.
const unbound = "\x00\x0f\x11\x16\x18\x1b\x1c\x1d\x1e\x1f"

// meaning translates a key for readline. Function keys, the mouse and the like mean nothing.
func meaning(key string) string {
	if len(key) > 1 || strings.Contains(unbound, key) {
		return sequences[key]
	}
	return key
}

// keyLength counts the bytes of the key at the start, and is zero until they are all there.
func keyLength(data []byte) int {
	switch {
	case len(data) == 0 || len(data) == 1 && data[0] == escape:
		return 0
	case !bytes.HasPrefix(data, []byte("\x1b[")) && !bytes.HasPrefix(data, []byte("\x1bO")):
		if len(data) > 1 && sequences[string(data[:2])] != "" {
			return 2
		}
		return 1
	}
	for i, b := range data[2:] {
		if b < ' ' {
			return i + 2 // a control key cut the sequence short
		}
		if b >= '@' {
			return i + 3
		}
	}
	return 0
}
