// Package e2e tests the real binary: from the shell, through pipes and on a pseudo-terminal.
package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"

	_ "sslspeed/repl" // so that go test's cache notices a change to the program
)

// binary is the program under test, built as the tests were: with their tags, and under -race if they are.
var binary string

func TestMain(m *testing.M) {
	// The tests mostly wait, so more of them than cores can run at once. The command line overrides this.
	_ = flag.Set("test.parallel", fmt.Sprint(max(runtime.GOMAXPROCS(0), 4)))
	stopPassingOnIgnoredSignals()
	folder, err := os.MkdirTemp("", "sslspeed-e2e")
	if err == nil {
		err = build(folder)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// Under nohup, or in a script's background, sslspeed would inherit these as ignored, and rightly not answer
// the tests that send them. A signal that is caught here has its default action in a child.
func stopPassingOnIgnoredSignals() {
	for _, sent := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(sent) {
			signal.Notify(make(chan os.Signal, 1), sent)
		}
	}
}

func build(folder string) error {
	binary = filepath.Join(folder, "sslspeed")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	cmd := exec.Command("go", "build", "-o", binary, "-buildvcs=false", "-ldflags=-s -w",
		"-tags="+buildSetting("-tags"), fmt.Sprint("-race=", underRace()), "sslspeed")
	if !underRace() {
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as it is released
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build sslspeed: %w\n%s", err, out)
	}
	return nil
}

func buildSetting(key string) string {
	info, _ := debug.ReadBuildInfo()
	for _, setting := range info.Settings {
		if setting.Key == key {
			return setting.Value
		}
	}
	return ""
}

func underRace() bool { return buildSetting("-race") == "true" }
