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

// stopProcessGroup returns when the shell resumes us, or at once if there is no job control to stop us.
func stopProcessGroup() {
	const neverStopped = 200 * time.Millisecond
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, unix.SIGCONT)
	defer signal.Stop(resumed)
	if unix.Kill(0, unix.SIGTSTP) != nil {
		return
	}
	select {
	case <-resumed:
	case <-time.After(neverStopped):
	}
}
