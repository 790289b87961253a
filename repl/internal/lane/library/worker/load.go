package worker

import (
	"fmt"

	"sslspeed/repl/internal/lane/library/binding"
	"sslspeed/repl/internal/lane/library/libcrypto"
	"sslspeed/repl/internal/lane/library/libgcrypt"
	"sslspeed/repl/internal/lane/library/locate"
	"sslspeed/repl/internal/lane/library/native"
	"sslspeed/repl/internal/lane/library/nettle"
	"sslspeed/repl/internal/lane/library/sodium"
	"sslspeed/repl/internal/openssl/routing"
)

// Load names a library, and how to set it up.
type Load struct {
	Kind    locate.Kind
	Path    string
	Routing routing.Options // only libcrypto heeds it
}

// loaded is the one library of a worker.
type loaded struct {
	path string
	file *native.Library
	binding.Library
}

func load(request Load) (loaded, error) {
	file, err := native.Open(request.Path)
	if err != nil {
		return loaded{}, fmt.Errorf("could not be loaded: %w", err)
	}
	l := loaded{path: request.Path, file: file}
	switch request.Kind {
	case locate.Libcrypto:
		l.Library, err = libcrypto.Load(file, request.Routing)
	case locate.Libgcrypt:
		l.Library, err = libgcrypt.Load(file)
	case locate.Libnettle:
		l.Library, err = nettle.Load(file, request.Path)
	case locate.Libsodium:
		l.Library, err = sodium.Load(file)
	default:
		err = fmt.Errorf("is of the unknown kind %q", request.Kind)
	}
	return l, err
}
