package e2e

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// patience is how long anything is waited for. It is generous, since only a failing test uses it up.
const patience = 60 * time.Second

// user is somebody with an empty home folder, in which their commands run.
type user struct {
	t    *testing.T
	home string
	env  []string // later entries win
}

// newUser also makes the test parallel.
func newUser(t *testing.T) *user {
	t.Parallel()
	home := t.TempDir()
	return &user{t: t, home: home, env: environment(home)}
}

// environment has nothing of the caller's but the path. CI in particular would hide faults at start-up.
func environment(home string) []string {
	return []string{
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home, "USERPROFILE=" + home,
		"XDG_STATE_HOME=" + filepath.Join(home, "state"), "XDG_CONFIG_HOME=" + filepath.Join(home, "config"),
		"TERM=xterm-256color", "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0 halt_on_error=1",
	}
}

// command prepares a program, which is killed if it outlasts the test or its patience.
func (u *user) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.t.Context(), 2*patience)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = u.home, u.env, patience
	return cmd
}

// outcome is what a finished command left.
type outcome struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

// run runs sslspeed from the shell, with no input.
func (u *user) run(args ...string) outcome { return u.feed(nil, args...) }

// pipe gives the prompt a script.
func (u *user) pipe(script string) outcome { return u.feed(strings.NewReader(script)) }

func (u *user) feed(input io.Reader, args ...string) outcome {
	cmd := u.command(binary, args...)
	cmd.Stdin = input
	return u.finish(cmd)
}

// finish runs a command to its end, and collects the streams that do not lead elsewhere.
func (u *user) finish(cmd *exec.Cmd) outcome {
	u.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stderr = &stderr
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.t.Fatal(err)
	}
	return outcome{u.t, stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (o outcome) exits(status int) outcome {
	o.t.Helper()
	if o.status != status {
		o.t.Fatalf("exit status %d, want %d\nstdout: %.2000s\nstderr: %.2000s", o.status, status, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) prints(pattern string) outcome {
	o.t.Helper()
	mustMatch(o.t, o.stdout, pattern)
	return o
}

func (o outcome) complains(pattern string) outcome {
	o.t.Helper()
	mustMatch(o.t, o.stderr, pattern)
	return o
}

// matches takes ^ and $ for the ends of a line.
func matches(text, pattern string) bool {
	return regexp.MustCompile("(?m)" + pattern).MatchString(text)
}

func mustMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !matches(text, pattern) {
		t.Fatalf("no match for %q in:\n%.4000s", pattern, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually reports whether a condition comes true within our patience.
func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name, text string) {
	u.t.Helper()
	must(u.t, os.MkdirAll(filepath.Dir(u.path(name)), 0o700))
	must(u.t, os.WriteFile(u.path(name), []byte(text), 0o600))
}

func (u *user) read(name string) string {
	u.t.Helper()
	data, err := os.ReadFile(u.path(name))
	must(u.t, err)
	return string(data)
}

// quick is the least that makes a saved run.
const quick = "speed -count 9 -bytes 16 md5"
