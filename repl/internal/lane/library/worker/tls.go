package worker

import (
	"sslspeed/repl/internal/lane/library/libssl"
	"sslspeed/repl/internal/lane/tls13/bench"
)

// openServer opens a cell of TLS, through the libssl that belongs to the library.
func (l loaded) openServer(o Open) (visitor, Details, error) {
	library, err := libssl.Load(l.file, l.path)
	if err != nil {
		return nil, Details{}, err
	}
	b, err := bench.Open(library.Server, o.Case, o.Threads)
	if err != nil {
		return nil, Details{}, err
	}
	return b.Visit, Details{Caveats: bench.Caveats(library.Hello(), o.Case)}, nil
}
