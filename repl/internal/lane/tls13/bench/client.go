package bench

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
)

var (
	errNotResumed = errors.New("did not resume the session")
	errResumed    = errors.New("resumed a session in place of a full handshake")
	errWrongData  = errors.New("sent other data than it was given")
	errStalled    = errors.New("did not finish the handshake")
)

// link is a client and the server's port that it talks to, for one connection after another.
type link struct {
	spec   Spec
	config *tls.Config
	port   Port

	wire     wire
	conn     *tls.Conn
	ticket   *tls.ClientSessionState
	resuming bool
	accepted bool // the server has finished its handshake
	received []byte
}

func newLink(spec Spec, id Identity, listen Listener) (*link, error) {
	certificate, err := x509.ParseCertificate(id.Certificate)
	if err != nil {
		return nil, err
	}
	l := &link{spec: spec}
	l.config = &tls.Config{
		ServerName: serverName, RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS13,
		CurvePreferences: spec.curves(), ClientSessionCache: l,
	}
	l.config.RootCAs.AddCert(certificate)
	l.port, err = listen()
	return l, err
}

// Get implements tls.ClientSessionCache. Like a browser, the client always asks for tickets, and uses each once.
func (l *link) Get(string) (*tls.ClientSessionState, bool) {
	ticket := l.ticket
	l.ticket = nil
	return ticket, l.resuming && ticket != nil
}

// Put implements tls.ClientSessionCache.
func (l *link) Put(_ string, ticket *tls.ClientSessionState) { l.ticket = ticket }

// dial starts a connection. Unless it is for a transfer, the client reads on until the server hangs up.
func (l *link) dial() {
	l.conn, l.accepted = tls.Client(&l.wire, l.config), false
	l.wire.begin(func() error {
		if err := l.conn.Handshake(); err != nil {
			return fmt.Errorf("made a handshake that the client refused (%w)", err)
		}
		if err := l.spec.check(l.conn.ConnectionState(), l.resuming); err != nil || l.spec.Operation == Transfer {
			return err
		}
		if _, err := l.conn.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			return errors.Join(errors.New("did not close the connection"), err)
		}
		l.resuming = l.spec.Operation == Resume
		return nil
	})
}

// clientTurn gives the client what the server has sent, and the server the client's answer.
func (l *link) clientTurn() error {
	l.wire.in.Write(l.port.Collect())
	if l.wire.next == nil {
		return nil
	}
	if _, err := l.wire.advance(); err != nil {
		return err
	}
	return l.port.Deliver(l.wire.sent())
}

func (l *link) serverTurn() (err error) {
	l.accepted, err = l.port.Handshake()
	if l.accepted && l.spec.Operation != Transfer {
		l.port.Hangup()
	}
	return err
}

// connected reports whether both ends have done all that dial asked of them.
func (l *link) connected() bool { return l.accepted && l.wire.next == nil }

// receive opens the records that the server has sent.
func (l *link) receive(records int) error {
	l.wire.in.Write(l.port.Collect())
	if l.received == nil {
		l.received = make([]byte, RecordSize)
	}
	for range records {
		if _, err := io.ReadFull(l.conn, l.received); err != nil {
			return fmt.Errorf("sent a record that the client could not open (%w)", err)
		}
		if !bytes.Equal(l.received, Payload) {
			return errWrongData
		}
	}
	return nil
}

func (l *link) abandon() {
	l.wire.abandon()
	l.port.Hangup()
}
