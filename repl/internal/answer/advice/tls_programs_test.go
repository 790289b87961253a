//go:build programs

package advice

import (
	"fmt"
	"net"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sslspeed/repl/internal/lane/tls13/bench"
)

// linesWithFastest returns what `speed tls` prints when a suite wins.
func linesWithFastest(suite bench.Suite) [][]string {
	report := server("libssl", 1)
	resultOf(report, suite.Case()).Rate = 1e11
	return pasted(adviseOnAll(tls(), report))
}

// startNginx serves one block with these lines, under the TLS settings of Debian's nginx.conf, and returns its address.
func startNginx(t testing.TB, key string, lines []string) (string, daemon) {
	// nginx cannot be given port 0. Should another program take this one first, nginx does not start.
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	succeed(t, err)
	address, identity := listener.Addr().String(), throwawayIdentity(t, key)
	succeed(t, listener.Close())
	debians := regexp.MustCompile(`(?m)^\s*ssl_.*`).FindAllString(readFile(t, "/etc/nginx/nginx.conf"), -1)
	config := []string{"daemon off; master_process off; pid pid; error_log stderr notice; events {} http { access_log off;"}
	for _, kind := range strings.Fields("client_body proxy fastcgi uwsgi scgi") {
		config = append(config, kind+"_temp_path temp;")
	}
	block := "server { listen " + address + " ssl; ssl_certificate " + identity + "; ssl_certificate_key " + identity + ";"
	config = slices.Concat(config, debians, []string{block}, lines, []string{"}}"})
	cmd := exec.Command("/usr/sbin/nginx", "-e", "stderr", "-p", t.TempDir(), "-c", configFile(t, config...))
	nginx := startDaemon(t, cmd)
	nginx.await(t, `(using the .* event method)`)
	return address, nginx
}

// negotiated connects with openssl, and returns the suite.
func negotiated(t *testing.T, variables []string, address string, args ...string) string {
	t.Helper()
	said := outputOf(t, variables, "openssl", append([]string{"s_client", "-brief", "-connect", address}, args...)...)
	match := regexp.MustCompile(`Ciphersuite: (\S+)`).FindStringSubmatch(said)
	if match == nil {
		t.Fatalf("%v could not connect: %s", args, said)
	}
	return match[1]
}

func TestNginxTakesItsLines(t *testing.T) {
	aes256, aes128, chacha := bench.Suites[0].Name(), bench.Suites[1].Name(), bench.Suites[2].Name()
	for _, fastest := range bench.Suites {
		t.Run(fastest.Name(), func(t *testing.T) {
			address, _ := startNginx(t, ecdsaKey, linesWithFastest(fastest)[0])
			for offer, want := range map[string]string{
				aes256 + ":" + chacha + ":" + aes128: fastest.Name(), aes128 + ":" + aes256 + ":" + chacha: fastest.Name(),
				chacha + ":" + aes128 + ":" + aes256: chacha, // a client without AES instructions
				aes256:                               aes256, aes128: aes128, chacha: chacha,
			} {
				if got := negotiated(t, nil, address, "-ciphersuites", offer); got != want {
					t.Errorf("a client that offers %s gets %s", offer, got)
				}
			}
			if got := negotiated(t, nil, address, "-tls1_2"); !strings.HasPrefix(got, "ECDHE-") || !strings.Contains(got, "GCM") {
				t.Errorf("a client of TLS 1.2 gets %s", got)
			}
		})
	}
}

func TestDebiansOpenSSLConfigurationTakesItsLines(t *testing.T) {
	address, _ := startNginx(t, ecdsaKey, []string{"ssl_prefer_server_ciphers off;"})
	// Debian's file includes no other, unless its owner has changed it.
	debians := regexp.MustCompile(`(?m)^\.include.*`).ReplaceAllString(readFile(t, "/etc/ssl/openssl.cnf"), "")
	const policy = "[openssl_init]\nssl_conf = ssl_sect\n[ssl_sect]\nsystem_default = %s\n[%[1]s]\nCipherString = ECDHE+AESGCM"
	using := func(lines ...string) []string { return []string{"OPENSSL_CONF=" + configFile(t, lines...)} }
	choices := func(variables []string) []string {
		return slices.Sorted(strings.SplitSeq(strings.TrimSpace(outputOf(t, variables, "openssl", "ciphers", "-s")), ":"))
	}
	for _, fastest := range bench.Suites {
		lines := strings.Join(linesWithFastest(fastest)[1], "\n")
		for own, obeys := range map[string]bool{"": true, fmt.Sprintf(policy, "system_default_sect"): true, fmt.Sprintf(policy, "other"): false} {
			before, after := using(debians, own), using(lines, debians, own)
			if got := negotiated(t, after, address); obeys && got != fastest.Name() {
				t.Errorf("%s was put first, and %s was negotiated", fastest.Name(), got)
			}
			if !slices.Equal(choices(before), choices(after)) {
				t.Errorf("with %q the choices were %s, and are %s", own, choices(before), choices(after))
			}
		}
	}
}
