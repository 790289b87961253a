package advice

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/algos"
	"sslspeed/repl/internal/fixture"
	"sslspeed/themes"
	"sslspeed/timing"
)

// invent makes up a run of a protocol's cells. rates, if given, overrides the algorithms that it names; zero empties them.
func invent(p *Protocol, rates map[timing.Algorithm]float64) timing.Report {
	var tasks []timing.Task
	for _, c := range p.Cases() {
		tasks = append(tasks, timing.Task{Case: c})
	}
	report := fixture.Report("tuned", 1, tasks)
	for i, r := range report.Results {
		if rate, set := rates[r.Algorithm]; set && rate > 0 {
			report.Results[i].Rate = rate
		} else if set {
			fixture.Empty(&report.Results[i], timing.Unavailable, "")
		}
	}
	return report
}

func advise(p *Protocol, report timing.Report) string {
	var text strings.Builder
	p.Advise(&text, []timing.Report{report}, themes.Theme{}, 79)
	return ansi.Strip(text.String())
}

// pasted returns the lines that follow "For ...:".
func pasted(advice string) []string {
	_, rest, _ := strings.Cut(advice[max(strings.LastIndex(advice, "\nFor "), 0):], ":\n")
	return strings.Split(strings.TrimSpace(rest), "\n")
}

func TestGoldens(t *testing.T) {
	for _, p := range protocols() {
		theirs := invent(p, map[timing.Algorithm]float64{"aes-128-gcm": 5e9, "aes-256-gcm": 4.9e9, "ml-kem-768": 0, "ed25519": 0, "hmac-sha256": 0})
		theirs.Source, theirs.Origin = "OpenSSL 3.0.19", timing.Peer
		fixture.Golden(t, p.name+".golden", advise(p, invent(p, nil))+"\n"+advise(p, theirs))
	}
}

func TestAllButTheLinesToPasteFitEightyColumns(t *testing.T) {
	for _, p := range protocols() {
		for _, rate := range []float64{0, 2e3, 3e10} {
			report := invent(p, nil)
			report.Facts.Processor = "Example(R) Core(TM) Platinum 8000CL 128-Core Processor @ 3.00GHz"
			for i, r := range report.Results {
				if report.Results[i].Rate = rate; r.Bytes == 0 {
					report.Results[i].Rate /= 1e4
				}
			}
			text := advise(p, report)
			for line := range strings.SplitSeq(text, "\n") {
				if len(line) > 80 && (rate == 0 || !slices.Contains(pasted(text), line)) {
					t.Errorf("%d columns: %s", len(line), line)
				}
			}
		}
	}
}

func TestATieGoesToTheStronger(t *testing.T) {
	const strong, weak, slow = "TLS_AES_256_GCM_SHA384:", "TLS_AES_128_GCM_SHA256:", "TLS_CHACHA20_POLY1305_SHA256"
	for _, test := range []struct {
		lead, spread float64
		want         string
	}{{1.02, 0.001, strong + weak}, {1.2, 0.1, strong + weak}, {1.2, 0.001, weak + strong}} {
		report := invent(tls(), map[timing.Algorithm]float64{"aes-128-gcm": test.lead * 4e9, "aes-256-gcm": 4e9, "chacha20-poly1305": 1e9})
		for i := range report.Results {
			report.Results[i].Spread = test.spread
		}
		text := advise(tls(), report)
		suites, _, _ := strings.Cut(text, "Key exchange")
		if got := pasted(text)[0]; got != "Ciphersuites = "+test.want+slow || strings.Contains(suites, " tie") != (test.want == strong+weak) {
			t.Errorf("%+v:\n%s", test, text)
		}
	}
}

func TestACipherAndItsMACAddTheirTimes(t *testing.T) {
	text := advise(ssh(), invent(ssh(), map[timing.Algorithm]float64{"aes-128-ctr": 3e9, "hmac-sha256": 1e9}))
	if _, row, _ := strings.Cut(text, "aes128-ctr + hmac-sha2-256"); strings.Fields(row)[0] != "6.00" {
		t.Errorf("750 MB/s should be 6.00 Gbit/s:\n%s", text)
	}
}

func TestNoOrderIsRecommendedFromTooLittle(t *testing.T) {
	lone := invent(tls(), map[timing.Algorithm]float64{"aes-128-gcm": 0, "aes-256-gcm": 0})
	stopped := invent(tls(), map[timing.Algorithm]float64{"aes-128-gcm": 0})
	stopped.Stopped = true
	for _, report := range []timing.Report{lone, stopped, {}} {
		if text := advise(tls(), report); strings.Contains(text, "Ciphersuites") || !strings.Contains(text, "Too few") {
			t.Error(text)
		}
	}
}

func TestEveryCellExistsAndNoneIsBroken(t *testing.T) {
	for _, p := range protocols() {
		for _, c := range p.Cases() {
			a, ok := algos.Find(string(c.Algorithm))
			if !ok || !slices.Contains(a.Operations(), algos.Operation(c.Operation)) || a.Takes(c.Bytes) != nil {
				t.Fatalf("%s: %v cannot be measured", p.name, c)
			}
			for _, broken := range strings.Fields("md sha1 hmac-md hmac-sha1 rc des bf cast idea dsa rsa512 rsa1024") {
				if strings.HasPrefix(string(c.Algorithm), broken) {
					t.Errorf("%s offers %s", p.name, c.Algorithm)
				}
			}
		}
	}
}

// accepted runs a program that only parses its settings, and returns what it made of them.
func accepted(t *testing.T, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.ToLower(string(out))
}

func TestOpenSSHTakesItsLines(t *testing.T) {
	lines := pasted(advise(ssh(), invent(ssh(), nil)))
	config := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(config, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	settings := accepted(t, "ssh", "-G", "-F", config, "localhost") // -G opens no connection
	for _, line := range lines {
		if len(lines) != 2 || !strings.Contains(settings, strings.ToLower(line)) {
			t.Errorf("ssh did not take %s", line)
		}
	}
}

func TestOpenSSLTakesItsLine(t *testing.T) {
	if !strings.Contains(accepted(t, "openssl", "version"), "openssl 3") {
		t.Skip("another release may lack -ciphersuites")
	}
	suites := strings.TrimPrefix(pasted(advise(tls(), invent(tls(), nil)))[0], "Ciphersuites = ")
	if got := accepted(t, "openssl", "ciphers", "-ciphersuites", suites); !strings.HasPrefix(got, strings.ToLower(suites)+":") {
		t.Errorf("openssl made %s of %s", got, suites)
	}
}
