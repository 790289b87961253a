//go:build unix

package console

import (
	"errors"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

func enableEscapes() bool { return true }

// inForeground is false for a background job, which would be stopped for touching the terminal's modes.
func inForeground() bool {
	owner, err := unix.IoctlGetInt(int(os.Stdin.Fd()), unix.TIOCGPGRP)
	if err != nil {
		return true // not our controlling terminal, so there is no job control on it
	}
	ours, err := unix.Getpgid(0)
	// The call fills 32 bits, which are the high half of an int on a big-endian machine.
	return err != nil || owner == ours || int(int64(owner)>>32) == ours
}

func readable(f *os.File) bool { return readableWithin(f, &unix.Timeval{}) }

func awaitReadable(f *os.File) { readableWithin(f, nil) }

// readableWithin uses select, since poll does not work on macOS's terminals.
func readableWithin(f *os.File, limit *unix.Timeval) bool {
	for {
		var set unix.FdSet
		set.Set(int(f.Fd()))
		if n, err := unix.Select(int(f.Fd())+1, &set, nil, nil, limit); !errors.Is(err, unix.EINTR) {
			return err == nil && n > 0
		}
	}
}

// catchStops is put off until the terminal is first made raw, since Go cannot give SIGTSTP its default
// action back, and stopProcess has to stand in for that.
func (s *signals) catchStops() { signal.Notify(s.stops, unix.SIGTSTP) }

// stopJob stops our process group, as a cooked terminal does at Ctrl-Z.
func (s *signals) stopJob() {
	signal.Ignore(unix.SIGTSTP)
	defer s.catchStops()
	if unix.Kill(0, unix.SIGTSTP) == nil {
		stopProcess()
	}
}

// stopProcess returns when the shell resumes us. In the session leader's own process group there is no
// shell with job control to do so, and it returns at once.
func stopProcess() {
	group, _ := unix.Getpgid(0) // neither fails for our own process
	session, _ := unix.Getsid(0)
	if group == session {
		return
	}
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, unix.SIGCONT)
	defer signal.Stop(resumed)
	const neverStopped = 200 * time.Millisecond // as under a debugger
	if unix.Kill(os.Getpid(), unix.SIGSTOP) == nil {
		select {
		case <-resumed:
		case <-time.After(neverStopped):
		}
	}
}
