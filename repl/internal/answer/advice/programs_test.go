//go:build programs

// The tests with this tag paste each line into Debian's real program, and read what it negotiated.
// `.ci/run pasted_lines` installs the programs.

package advice

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const programPatience = 15 * time.Second

// daemon is a program that runs until its test ends.
type daemon struct {
	log string
	id  int
}

func startDaemon(t testing.TB, cmd *exec.Cmd) daemon {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	succeed(t, err)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	succeed(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = log.Close()
		if t.Failed() {
			t.Logf("%s said:\n%s", cmd.Args[0], readFile(t, log.Name()))
		}
	})
	return daemon{log.Name(), cmd.Process.Pid}
}

// await returns the first group of a pattern, once the daemon has logged it.
func (d daemon) await(t testing.TB, pattern string) string {
	t.Helper()
	for start := time.Now(); time.Since(start) < programPatience; time.Sleep(20 * time.Millisecond) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(readFile(t, d.log)); match != nil {
			return match[1]
		}
	}
	t.Fatalf("nothing like %s was logged", pattern)
	return ""
}

// outputOf runs a program to its end, with further variables. What it prints tells how it went.
func outputOf(t testing.TB, variables []string, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), programPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), variables...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out)
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	succeed(t, err)
	return string(text)
}

// The kinds of key, as `openssl req -newkey` takes them.
const ecdsaKey, rsaKey = "ec -pkeyopt ec_paramgen_curve:P-256", "rsa:2048"

// throwawayIdentity returns a file with a key and its self-signed certificate.
func throwawayIdentity(t testing.TB, key string) string {
	path := filepath.Join(t.TempDir(), "identity.pem")
	said := outputOf(t, nil, "openssl", append(strings.Fields("req -x509 -nodes -subj /CN=test.invalid -newkey "+key),
		"-keyout", path, "-out", path)...)
	if strings.Count(readFile(t, path), "BEGIN") != 2 {
		t.Fatal(said)
	}
	return path
}
