// Package bench times a TLS 1.3 server over connections in memory. The client is always Go's crypto/tls,
// which checks all that the server negotiates and sends. Only the server's turns are counted.
package bench

import (
	"bytes"
	"runtime"
	"slices"

	"sslspeed/timing"
)

const (
	// Batch is the most records that a server sends before the client reads them. It is also how many
	// handshakes each of several threads has going, which makes a phase long against starting it.
	Batch = 16
	// flights is how often the client speaks in a handshake whose first key suits the server (RFC 8446, section 2).
	flights = 2
)

// Payload is what each record of a transfer carries.
var Payload = bytes.Repeat([]byte("sslspeed"), RecordSize/8)

// Server sets an implementation of TLS up to negotiate what a spec says, and nothing else.
type Server func(Spec, Identity) (Listener, error)

// Listener opens a port. All its ports share one configuration, and may be used from different threads.
type Listener func() (Port, error)

// Port is the server's end of one connection after another.
type Port interface {
	// Deliver and Collect stand for the network. What Collect returns is valid until the port's next call.
	Deliver(data []byte) error
	Collect() []byte
	// Handshake accepts a connection unless it has one, and goes as far as the data delivered allows.
	Handshake() (done bool, err error)
	// Send writes Payload up to Batch times.
	Send(records int) error
	// Hangup sends close_notify and frees the connection, if there is one.
	Hangup()
}

// Bench is a cell that is ready to be timed. Its errors read on from the server's name.
type Bench struct {
	spec    Spec
	threads int
	links   [][]*link // by thread
}

// Open makes a certificate, a server and the first connections, for a case that the package Owns. With no
// threads, the work is done on the thread that calls Visit.
func Open(server Server, c timing.Case, threads int) (*Bench, error) {
	spec, _ := specOf(c)
	id, err := newIdentity(spec.Certificate)
	if err != nil {
		return nil, err
	}
	listen, err := server(spec, id)
	if err != nil {
		return nil, err
	}
	b := &Bench{spec: spec, threads: threads, links: make([][]*link, max(threads, 1))}
	each := 1
	if threads > 0 && spec.Operation != Transfer {
		each = Batch
	}
	for thread := range b.links {
		for range each {
			l, err := newLink(spec, id, listen)
			if err != nil {
				return nil, err
			}
			b.links[thread] = append(b.links[thread], l)
		}
	}
	// These connections check the set-up. They also bring the first tickets, or stay open for a transfer.
	_, err = b.run(func(t *team) error { return b.connect(t, each) })
	return b, err
}

// Visit is timing.Visit.Run with only the server's time in each slice. Every thread does all of a slice's operations.
func (b *Bench) Visit(v timing.Visit) ([]timing.Slice, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var spent []*team
	measured, err := v.Run(func(n int) error {
		t, err := b.run(func(t *team) error { return b.operate(t, n) })
		spent = append(spent, t)
		return err
	})
	for i, t := range spent {
		measured[i].CPU, measured[i].Wall = t.cpu, t.wall
	}
	return measured, err
}

// run lends work a team, and returns it with the times that it has counted.
func (b *Bench) run(work func(*team) error) (*team, error) {
	defer offerOnly(b.spec.Suite)()
	t := newTeam(b.threads)
	defer t.dismiss()
	err := work(t)
	if err != nil {
		_ = t.do(b.onLinks(len(b.links[0]), func(l *link) error {
			l.abandon()
			return nil
		}))
	}
	return t, err
}

func (b *Bench) operate(t *team, n int) error {
	round, most := b.connect, len(b.links[0])
	if b.spec.Operation == Transfer {
		round, most = b.transfer, Batch
	}
	for ; n > 0; n -= most {
		if err := round(t, min(n, most)); err != nil {
			return err
		}
	}
	return nil
}

// onLinks makes a phase of a step, which each thread takes on its first n links.
func (b *Bench) onLinks(n int, step func(*link) error) func(thread int) error {
	return func(thread int) error {
		for _, l := range b.links[thread][:n] {
			if err := step(l); err != nil {
				return err
			}
		}
		return nil
	}
}

// connect makes n connections on each thread.
func (b *Bench) connect(t *team, n int) error {
	waiting := func(links []*link) bool {
		return slices.ContainsFunc(links[:n], func(l *link) bool { return !l.connected() })
	}
	err := t.do(b.onLinks(n, func(l *link) error {
		l.dial()
		return l.clientTurn()
	}))
	for flight := 0; err == nil && slices.ContainsFunc(b.links, waiting); flight++ {
		if flight == flights {
			return errStalled
		}
		if err = t.time(b.onLinks(n, (*link).serverTurn)); err == nil {
			err = t.do(b.onLinks(n, (*link).clientTurn))
		}
	}
	return err
}

// transfer sends n records on each thread.
func (b *Bench) transfer(t *team, n int) error {
	if err := t.time(b.onLinks(1, func(l *link) error { return l.port.Send(n) })); err != nil {
		return err
	}
	return t.do(b.onLinks(1, func(l *link) error { return l.receive(n) }))
}
