package libssl

import (
	"cmp"
	"errors"
	"fmt"

	"sslspeed/repl/internal/lane/library/native"
	"sslspeed/repl/internal/lane/tls13/bench"
)

// calls are the functions that each connection needs.
type calls struct {
	create, attach, accept, explain, write, shutDown, free native.Word
	holdBIO, readBIO, writeBIO                             native.Word
}

// port has a pair of BIOs, which copy bytes through a buffer as a socket does, and outlive each connection.
type port struct {
	calls
	session         *native.Session
	context         native.Word
	inside, outside native.Word // the server's BIO, and the network's
	buffer, payload native.Buffer
	connection      native.Word
}

func (l Library) newPort(context native.Word, spec bench.Spec) (bench.Port, error) {
	const flightRoom = 16 << 10
	room := flightRoom
	if spec.Operation == bench.Transfer {
		room += bench.Batch * bench.RecordSize
	}
	s := l.Session()
	p := &port{session: s, context: context, buffer: s.Zeros(room), payload: s.Keep(bench.Payload)}
	p.calls = calls{
		create: s.Address("SSL_new"), attach: s.Address("SSL_set_bio"), accept: s.Address("SSL_accept"),
		explain: s.Address("SSL_get_error"), write: s.Address("SSL_write"), shutDown: s.Address("SSL_shutdown"), free: s.Address("SSL_free"),
		holdBIO: s.Address("BIO_up_ref"), readBIO: s.Address("BIO_read"), writeBIO: s.Address("BIO_write"),
	}
	inside, outside := s.Words(0), s.Words(0)
	s.Do(native.Positive, "BIO_new_bio_pair", inside.At(), native.Word(room), outside.At(), flightRoom)
	p.inside, p.outside = inside.Word(), outside.Word()
	return p, s.Err()
}

func (p *port) Deliver(data []byte) error {
	if n := copy(p.buffer, data); n > 0 && p.writeBIO.Call(p.outside, p.buffer.At(), native.Word(n)).Int() != len(data) {
		return errors.New("did not read what the client sent")
	}
	return nil
}

func (p *port) Collect() []byte {
	return p.buffer[:max(p.readBIO.Call(p.outside, p.buffer.At(), p.buffer.Len()).Int(), 0)]
}

func (p *port) Handshake() (done bool, err error) {
	const wantsToRead = 2 // SSL_ERROR_WANT_READ
	if p.connection == 0 {
		p.connection = p.create.Call(p.context)
		if p.connection == 0 {
			return false, p.failure("SSL_new")
		}
		p.holdBIO.Call(p.inside)
		p.attach.Call(p.connection, p.inside, p.inside)
	}
	result := p.accept.Call(p.connection)
	if result.Int() != 1 && p.explain.Call(p.connection, result).Int() != wantsToRead {
		return false, p.failure("SSL_accept")
	}
	return result.Int() == 1, nil
}

func (p *port) Send(records int) error {
	for range records {
		if p.write.Call(p.connection, p.payload.At(), p.payload.Len()).Int() != len(p.payload) {
			return p.failure("SSL_write")
		}
	}
	return nil
}

func (p *port) Hangup() {
	if p.connection != 0 {
		p.shutDown.Call(p.connection) // the client notices a missing close_notify
		p.free.Call(p.connection)
		p.connection = 0
	}
}

// failure takes the library's reason from this thread's queue of errors.
func (p *port) failure(function string) error {
	s := p.session
	reason := s.Call("ERR_reason_error_string", s.Call("ERR_get_error")).Text()
	s.Call("ERR_clear_error")
	return fmt.Errorf("failed in %s (%s)", function, cmp.Or(reason, "for no reason that it gives"))
}
