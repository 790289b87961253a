package bench

import (
	"crypto/tls"
	"crypto/x509"
)

// GoName is in the name of any lane of GoServer that has others beside it.
const GoName = "Go crypto/tls"

// GoServer is the Server of Go's crypto/tls.
func GoServer(spec Spec, id Identity) (Listener, error) {
	key, err := x509.ParsePKCS8PrivateKey(id.Key)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(id.Certificate)
	if err != nil {
		return nil, err
	}
	config := &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{id.Certificate}, PrivateKey: key, Leaf: leaf}},
		MinVersion:   tls.VersionTLS13, CurvePreferences: spec.curves(), DynamicRecordSizingDisabled: true,
	}
	return func() (Port, error) { return &goPort{config: config}, nil }, nil
}

type goPort struct {
	config *tls.Config
	wire   wire
	conn   *tls.Conn
}

func (p *goPort) Deliver(data []byte) error {
	_, err := p.wire.in.Write(data)
	return err
}

func (p *goPort) Collect() []byte { return p.wire.sent() }

func (p *goPort) Handshake() (done bool, err error) {
	if p.conn == nil {
		p.conn = tls.Server(&p.wire, p.config)
		p.wire.begin(p.conn.Handshake)
	}
	return p.wire.advance()
}

func (p *goPort) Send(records int) error {
	for range records {
		if _, err := p.conn.Write(Payload); err != nil {
			return err
		}
	}
	return nil
}

func (p *goPort) Hangup() {
	p.wire.abandon()
	if p.conn != nil {
		_ = p.conn.Close() // the client notices a missing close_notify
		p.conn = nil
	}
}
