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
	"sslspeed/repl/internal/openssl/release"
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

// pasted returns the lines under each caption.
func pasted(advice string) (snippets [][]string) {
	for _, snippet := range strings.Split(advice, "\n\nFor ")[1:] {
		_, lines, _ := strings.Cut(snippet, ":\n")
		lines, _, _ = strings.Cut(lines, "\n\n")
		snippets = append(snippets, strings.Split(strings.TrimSpace(lines), "\n"))
	}
	return snippets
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
				report.Results[i].Rate = rate
				if r.Bytes == 0 {
					report.Results[i].Rate /= 1e4
				}
			}
			text := advise(p, report)
			for line := range strings.SplitSeq(text, "\n") {
				if len(line) > 80 && (rate == 0 || !slices.Contains(slices.Concat(pasted(text)...), line)) {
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
		if got := pasted(text)[0][2]; got != "ssl_conf_command Ciphersuites "+test.want+slow+";" || strings.Contains(suites, " tie") != (test.want == strong+weak) {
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

func TestLinesKeepTheChoicesThatWereNotMeasured(t *testing.T) {
	lines := pasted(advise(vpn(), invent(vpn(), map[timing.Algorithm]float64{"aes-256-gcm": 0})))
	if !strings.HasSuffix(lines[0][0], ",aes256gcm16-modp3072-x25519-modpnone,default") || !strings.HasSuffix(lines[1][0], ":AES-256-GCM") {
		t.Error(lines)
	}
}

func TestRowsThatDidDifferentWorkAreNotRanked(t *testing.T) {
	for _, test := range []struct {
		protocol *Protocol
		version  string
		ranks    bool
	}{{vpn(), "3.0.19", false}, {vpn(), "3.0.2", false}, {ssh(), "3.0.19", false}, {tls(), "3.0.19", false}, {tls(), "3.0.2", true}} {
		report := invent(test.protocol, nil)
		for i, r := range report.Results {
			report.Results[i].WorkCode = release.Parse("OpenSSL", test.version).Work(r.Algorithm, release.Call{EVP: true})
		}
		text := advise(test.protocol, report)
		ciphers, _, _ := strings.Cut(text, "Key exchange")
		if strings.Contains(ciphers, "\n 1  ") != test.ranks || (len(pasted(text)) > 0) != test.ranks {
			t.Errorf("%s:\n%s", test.version, text)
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

func configFile(t testing.TB, lines ...string) string {
	path := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOpenSSHOnlyReordersItsChoices(t *testing.T) {
	lines := pasted(advise(ssh(), invent(ssh(), nil)))[0]
	list := func(keyword string, lines ...string) []string {
		settings := accepted(t, "ssh", "-G", "-F", configFile(t, lines...), "localhost") // -G opens no connection
		_, rest, _ := strings.Cut(settings, "\n"+keyword+" ")
		return strings.Split(strings.Fields(rest)[0], ",")
	}
	for _, line := range lines[1:] {
		keyword, first, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " ^")
		before, after := list(keyword), list(keyword, lines...)
		lost := slices.ContainsFunc(before, func(name string) bool { return !slices.Contains(after, name) })
		if lost || !strings.HasPrefix(strings.Join(after, ","), first) {
			t.Errorf("%s turns %s into %s", line, before, after)
		}
	}
}

func TestOpenSSLTakesItsLines(t *testing.T) {
	if !strings.Contains(accepted(t, "openssl", "version"), "openssl 3") {
		t.Skip("another release may lack TLS 1.3")
	}
	report := invent(tls(), map[timing.Algorithm]float64{"aes-128-gcm": 9e9, "chacha20-poly1305": 5e9, "aes-256-gcm": 1e9})
	lines := pasted(advise(tls(), report))[1]
	t.Setenv("OPENSSL_CONF", configFile(t, append(lines, "openssl_conf = openssl_init", "[openssl_init]")...))
	const want = "tls_aes_128_gcm_sha256:tls_chacha20_poly1305_sha256:tls_aes_256_gcm_sha384:"
	if got := accepted(t, "openssl", "ciphers"); !strings.HasPrefix(got, want) {
		t.Errorf("openssl made %s of %s", got, lines)
	}
}
