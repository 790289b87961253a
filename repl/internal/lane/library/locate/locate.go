// Package locate finds a crypto library as the system's loader would, by its name, by its path, or as
// the one that a program uses. It only reads files, and runs none.
package locate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Kind is a family of libraries that share their calls.
type Kind string

// The kinds.
const (
	Libcrypto Kind = "libcrypto"
	Libgcrypt Kind = "libgcrypt"
	Libnettle Kind = "libnettle"
	Libsodium Kind = "libsodium"
)

// Kinds lists them all.
var Kinds = []Kind{Libcrypto, Libgcrypt, Libnettle, Libsodium}

// All is the word for every library that is installed.
const All = "all"

// Libssl is another word for Libcrypto, beside which it is found.
const Libssl = "libssl"

// markers are the functions by which a renamed library is known.
var markers = map[string]Kind{
	"EVP_CIPHER_CTX_new": Libcrypto, "gcry_check_version": Libgcrypt, "nettle_sha256_init": Libnettle, "sodium_init": Libsodium,
}

// Library is a file that was found.
type Library struct {
	Kind Kind
	Path string
	// Users leads from the program that was named to the file that asks for the library.
	Users []string
	// Architecture is in Go's words where Go has one, and empty if the file could not be read.
	Architecture string
}

// Foreign reports whether the library is for another processor than this program is.
func (l Library) Foreign() bool { return l.Architecture != "" && l.Architecture != runtime.GOARCH }

// Environment is a list of NAME=VALUE, in which a later entry overrides an earlier.
type Environment []string

// Get returns a variable's value, or the empty string.
func (e Environment) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (e Environment) folders(name string) []string { return filepath.SplitList(e.Get(name)) }

// Find returns the libraries that a word stands for: a Kind, All, a library's file or a program.
func Find(word string, env Environment) ([]Library, error) {
	if word == All {
		return everyKind(env)
	}
	if word == Libssl {
		word = string(Libcrypto)
	}
	if kind := Kind(word); slices.Contains(Kinds, kind) {
		if library, ok := installed(kind, env); ok {
			return []Library{library}, nil
		}
		return nil, fmt.Errorf("%s is not installed where the system looks for libraries; give its path", kind)
	}
	path, err := fileFor(word, env)
	if err != nil {
		return nil, err
	}
	file, err := readProgram(path, env)
	if err != nil {
		return nil, err
	}
	if file.kind != "" {
		return []Library{{Kind: file.kind, Path: file.path, Architecture: file.architecture}}, nil
	}
	return usedBy(file, env)
}

func everyKind(env Environment) ([]Library, error) {
	var found []Library
	for _, kind := range Kinds {
		if library, ok := installed(kind, env); ok {
			found = append(found, library)
		}
	}
	if found == nil {
		return nil, errors.New("none of libcrypto, libgcrypt, libnettle and libsodium is installed where the system looks for libraries")
	}
	return found, nil
}

// kindNamed returns the kind of a file such as libcrypto.so.3, libcrypto-3-x64.dll or libsodium.26.dylib.
func kindNamed(path string) Kind {
	name := strings.ToLower(filepath.Base(path))
	if end := strings.IndexAny(name, ".-"); end > 0 && slices.Contains(Kinds, Kind(name[:end])) {
		return Kind(name[:end])
	}
	return ""
}

// fileFor finds a path, a program on the PATH, a file in the current folder, or a library by its full name.
func fileFor(word string, env Environment) (string, error) {
	if filepath.Base(word) != word {
		return filepath.Abs(word)
	}
	if path, ok := onPath(word, env, ""); ok {
		return path, nil
	}
	if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() {
		return filepath.Abs(word)
	}
	if file, ok := (&object{architecture: runtime.GOARCH}).resolve(word, env); ok {
		return file.path, nil
	}
	return "", fmt.Errorf("%s is neither a library nor a program here; give libcrypto, libgcrypt, libnettle, libsodium, all, a program or a path", word)
}

// onPath looks for a program outside one folder. Servers are in sbin, which few users have on their PATH.
func onPath(name string, env Environment, except string) (string, bool) {
	for _, folder := range append(env.folders("PATH"), "/usr/local/sbin", "/usr/sbin", "/sbin") {
		if !filepath.IsAbs(folder) || filepath.Clean(folder) == except {
			continue
		}
		for _, suffix := range []string{"", ".exe"} {
			path := filepath.Join(folder, name+suffix)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return path, true
			}
		}
	}
	return "", false
}
