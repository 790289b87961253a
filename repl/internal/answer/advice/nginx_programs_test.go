//go:build programs

package advice

import (
	gotls "crypto/tls"
	"fmt"
	"io"
	"os"
	"sync"
	"testing"
	"time"

	"sslspeed/repl/internal/lane/library/libssl"
	"sslspeed/repl/internal/lane/library/locate"
	"sslspeed/repl/internal/lane/library/native"
	"sslspeed/repl/internal/lane/tls13/bench"
	"sslspeed/timing"
)

// BenchmarkAgainstNginx sets the handshakes of `speed tls` beside those of nginx on the same library, each
// per CPU-second of the server. They take turns, so that both meet the same disturbances.
func BenchmarkAgainstNginx(b *testing.B) {
	const clients, each = 8, 8
	found, err := locate.Find("nginx", os.Environ())
	succeed(b, err)
	crypto, err := native.Open(found[0].Path)
	succeed(b, err)
	library, err := libssl.Load(crypto, found[0].Path)
	succeed(b, err)
	for c, key := range map[timing.Case]string{
		bench.ECDSAP256.Case(bench.X25519, bench.Handshake): ecdsaKey, bench.ECDSAP256.Case(bench.X25519, bench.Resume): ecdsaKey,
		bench.RSA2048.Case(bench.X25519, bench.Handshake): rsaKey,
	} {
		b.Run(c.Name(), func(b *testing.B) {
			address, nginx := startNginx(b, key, []string{"ssl_prefer_server_ciphers off;"})
			cell, err := bench.Open(library.Server, c, 0)
			succeed(b, err)
			config := &gotls.Config{InsecureSkipVerify: true, CurvePreferences: []gotls.CurveID{gotls.X25519}, ClientSessionCache: onlyKeeps{}}
			if c.Operation == bench.Resume {
				config.ClientSessionCache = gotls.NewLRUClientSessionCache(1)
			}
			connect(b, address, config, false)
			var ours time.Duration
			before := nginx.cpu(b)
			for b.Loop() {
				var load sync.WaitGroup
				for range clients {
					load.Go(func() {
						for range each {
							connect(b, address, config, c.Operation == bench.Resume)
						}
					})
				}
				load.Wait()
				spent, err := cell.Visit(timing.Visit{Slices: 1, Ops: clients * each, Core: -1})
				succeed(b, err)
				ours += spent[0].CPU
			}
			b.ReportMetric(float64(b.N*clients*each)/(nginx.cpu(b)-before).Seconds(), "nginx/s")
			b.ReportMetric(float64(b.N*clients*each)/ours.Seconds(), "ours/s")
		})
	}
}

// onlyKeeps is a cache that makes a client ask for tickets, and never use one.
type onlyKeeps struct{}

func (onlyKeeps) Get(string) (*gotls.ClientSessionState, bool) { return nil, false }
func (onlyKeeps) Put(string, *gotls.ClientSessionState)        {}

// connect makes a handshake, takes the tickets and leaves.
func connect(b *testing.B, address string, config *gotls.Config, resumes bool) {
	conn, err := gotls.Dial("tcp", address, config)
	if err != nil {
		b.Error(err)
		return
	}
	defer func() { _ = conn.Close() }()
	_ = conn.CloseWrite()
	if _, err := io.Copy(io.Discard, conn); err != nil || conn.ConnectionState().DidResume != resumes {
		b.Errorf("resumed: %v; %v", conn.ConnectionState().DidResume, err)
	}
}

func (d daemon) cpu(b *testing.B) (spent time.Duration) {
	_, err := fmt.Sscan(readFile(b, fmt.Sprintf("/proc/%d/schedstat", d.id)), &spent)
	succeed(b, err)
	return spent
}
