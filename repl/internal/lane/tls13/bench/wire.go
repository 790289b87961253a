package bench

import (
	"bytes"
	"crypto/tls"
	"io"
	"iter"
	"net"
	"sync"
	"time"
	_ "unsafe" // for go:linkname
)

// wire is one end of a connection in memory. crypto/tls cannot leave a handshake and come back to it, so
// its work runs as a coroutine, which stays on the caller's thread and yields when it has nothing to read.
type wire struct {
	net.Conn // nil: crypto/tls asks for no address
	in, out  bytes.Buffer

	yield func(struct{}) bool
	next  func() (struct{}, bool)
	stop  func()
	err   error
}

func (w *wire) Read(p []byte) (int, error) {
	for w.in.Len() == 0 {
		if w.yield == nil || !w.yield(struct{}{}) {
			return 0, io.ErrUnexpectedEOF
		}
	}
	return w.in.Read(p)
}

func (w *wire) Write(p []byte) (int, error)      { return w.out.Write(p) }
func (w *wire) Close() error                     { return nil }
func (w *wire) SetWriteDeadline(time.Time) error { return nil }

// begin sets work going, which advance then carries out.
func (w *wire) begin(work func() error) {
	w.next, w.stop = iter.Pull(func(yield func(struct{}) bool) {
		w.yield = yield
		w.err = work()
		w.yield = nil
	})
}

// advance goes on until the work has ended or needs more from the other end.
func (w *wire) advance() (done bool, err error) {
	if _, waiting := w.next(); waiting {
		return false, nil
	}
	w.next, w.stop = nil, nil
	return true, w.err
}

// abandon ends any work that is waiting.
func (w *wire) abandon() {
	if w.stop != nil {
		w.stop()
		w.next, w.stop = nil, nil
	}
}

// sent takes what has been written. It is valid until the next write.
func (w *wire) sent() []byte { return w.out.Next(w.out.Len()) }

// crypto/tls has no setting for the suites of TLS 1.3, but promises to keep these two lists reachable
// (go.dev/issue/67401). Should they lose their effect, Spec.check notices.
var (
	//go:linkname suitesWithAES crypto/tls.defaultCipherSuitesTLS13
	suitesWithAES []uint16
	//go:linkname suitesWithoutAES crypto/tls.defaultCipherSuitesTLS13NoAES
	suitesWithoutAES []uint16

	suitesLock sync.Mutex
)

// offerOnly leaves all of crypto/tls with one suite, until it is undone.
func offerOnly(suite Suite) (undo func()) {
	suitesLock.Lock()
	with, without := suitesWithAES, suitesWithoutAES
	suitesWithAES = []uint16{uint16(suite)}
	suitesWithoutAES = suitesWithAES
	return func() {
		suitesWithAES, suitesWithoutAES = with, without
		suitesLock.Unlock()
	}
}

// curves is a spec's tls.Config.CurvePreferences.
func (s Spec) curves() []tls.CurveID { return []tls.CurveID{groups[s.Group].number} }
