package bench

import (
	"crypto/tls"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sslspeed/algos"
	"sslspeed/timing"
)

// spy is a port that counts what it does, and can misbehave.
type spy struct {
	Port
	*tally
}

type tally struct {
	handshakes, records atomic.Int64
	collect             func([]byte) []byte
}

func (s spy) Handshake() (bool, error) {
	done, err := s.Port.Handshake()
	if done {
		s.handshakes.Add(1)
	}
	return done, err
}

func (s spy) Send(records int) error {
	s.records.Add(int64(records))
	return s.Port.Send(records)
}

func (s spy) Collect() []byte {
	if s.collect != nil {
		return s.collect(s.Port.Collect())
	}
	return s.Port.Collect()
}

func (t *tally) server(spec Spec, id Identity) (Listener, error) {
	listen, err := GoServer(spec, id)
	return func() (Port, error) {
		port, err := listen()
		return spy{port, t}, err
	}, err
}

func visit(ops int64) timing.Visit { return timing.Visit{Slices: 1, Ops: ops, Core: -1} }

func TestEveryCaseIsNamedAndWorks(t *testing.T) {
	for _, c := range Cases() {
		a, _ := algos.Identify(string(c.Algorithm))
		if string(a.ID()) != string(c.Algorithm) || a.WorkCode(algos.Operation(c.Operation)) == "" || !Owns(c) {
			t.Errorf("%s is identified as %s, or has no work code", c.Name(), a.ID())
		}
		b, err := Open(GoServer, c, 0)
		if err == nil {
			_, err = b.Visit(visit(2))
		}
		if err != nil {
			t.Errorf("%s: %v", c.Name(), err)
		}
	}
	for _, c := range []timing.Case{
		{Algorithm: "ecdsap256:x25519", Operation: Handshake}, ECDSAP256.Case("x448", Handshake), ECDSAP256.Case(X25519, Transfer),
		{Algorithm: Suites[0].Case().Algorithm, Operation: Transfer, Bytes: 16},
	} {
		if Owns(c) {
			t.Errorf("%s is taken for a case", c.Name())
		}
	}
}

func TestEveryCountedOperationIsDone(t *testing.T) {
	const ops = Batch + 3
	for _, c := range []timing.Case{ECDSAP256.Case(X25519, Handshake), ECDSAP256.Case(X25519, Resume), Suites[2].Case()} {
		for _, threads := range []int{0, 3} {
			var seen tally
			b, err := Open(seen.server, c, threads)
			if err != nil {
				t.Fatal(err)
			}
			seen.handshakes.Store(0)
			_, err = b.Visit(visit(ops))
			if done := seen.handshakes.Load() + seen.records.Load(); err != nil || done != ops*int64(max(threads, 1)) {
				t.Errorf("%s on %d threads did %d operations: %v", c.Name(), threads, done, err)
			}
		}
	}
}

func TestOnlyTheServersTurnsCount(t *testing.T) {
	const delay = 100 * time.Millisecond
	var seen tally
	b, err := Open(seen.server, Suites[0].Case(), 0)
	if err != nil {
		t.Fatal(err)
	}
	seen.collect = func(data []byte) []byte {
		time.Sleep(delay)
		return data
	}
	start := time.Now()
	spent, err := b.Visit(visit(1))
	if whole := time.Since(start); err != nil || spent[0].Wall <= 0 || spent[0].Wall > whole-delay {
		t.Errorf("%v of %v were counted: %v", spent[0].Wall, whole, err)
	}
}

func TestAMisbehavingServerGetsNoFigure(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	for _, c := range []timing.Case{ECDSAP256.Case(X25519, Handshake), Suites[1].Case()} {
		for name, fault := range map[string]func([]byte) []byte{
			"silence": func([]byte) []byte { return nil },
			"a changed byte": func(data []byte) []byte {
				if len(data) > 0 {
					data[len(data)-1]++
				}
				return data
			},
		} {
			var seen tally
			b, err := Open(seen.server, c, 0)
			if err != nil {
				t.Fatal(err)
			}
			seen.collect = fault
			if _, err := b.Visit(visit(1)); err == nil {
				t.Errorf("%s: %s went unnoticed", c.Name(), name)
			}
		}
	}
	if left := runtime.NumGoroutine() - goroutines; left > 0 {
		t.Errorf("%d coroutines are left", left)
	}
}

func TestWhatWasNegotiatedIsChecked(t *testing.T) {
	b, err := Open(GoServer, ECDSAP256.Case(X25519, Resume), 0)
	if err != nil {
		t.Fatal(err)
	}
	l := b.links[0][0]
	l.port.(*goPort).config.SetSessionTicketKeys([][32]byte{{1}})
	if _, err := b.Visit(visit(1)); !errors.Is(err, errNotResumed) {
		t.Errorf("a full handshake passed for a resumed one: %v", err)
	}
	for want, spec := range map[string]Spec{"P-384": {Group: P384, Suite: usualSuite}, "CHACHA20": {Group: X25519, Suite: Suites[2]}} {
		if err := spec.check(l.conn.ConnectionState(), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in place of %s: %v", want, err)
		}
	}
}

func TestSettingsThatPreferASlowGroupAreFlagged(t *testing.T) {
	hello := func(curves ...tls.CurveID) []byte {
		var w wire
		_ = tls.Client(&w, &tls.Config{ServerName: serverName, CurvePreferences: curves}).Handshake() // nobody answers
		return w.sent()
	}
	for _, c := range Cases() {
		got, want := Caveats(hello(tls.CurveP384, tls.CurveP521), c) != nil, c == ECDSAP256.Case(P384, Handshake)
		if got != want || Caveats(hello(), c) != nil || Caveats(nil, c) != nil {
			t.Errorf("%s: flagged %v", c.Name(), got)
		}
	}
}
