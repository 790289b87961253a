// Package repl is sslspeed's prompt and its commands.
package repl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"sslspeed/repl/internal/lane/library/native"
	"sslspeed/repl/internal/lane/library/worker"
	"sslspeed/repl/internal/terminal/console"
	"sslspeed/repl/internal/terminal/quiet"
)

// The exit statuses, beside 128+n for signal n.
const (
	statusOK         = 0
	statusError      = 1
	statusRegression = 3
)

// Main runs the command that args name, or the prompt if there are none, on the process's standard
// streams. It returns the exit status.
func Main(args []string) int {
	quiet.Restore()
	if slices.Equal(args, []string{worker.Argument}) {
		return worker.Main()
	}
	native.EconomiseOnThreads()
	terminal, ctx := console.Open()
	defer terminal.Close()
	s := &session{console: terminal, out: &output{file: os.Stdout}, err: os.Stderr}
	var status int
	if len(args) == 0 {
		status = s.prompt(ctx)
	} else {
		status = s.execute(ctx, args)
	}
	if signal, ok := errors.AsType[console.Signalled](context.Cause(ctx)); ok {
		return signal.Status()
	}
	return status
}

// exit is an error that has been explained already, and only sets the status.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// statusAfter is the exit status that an error calls for.
func statusAfter(err error) int {
	if status, ok := errors.AsType[exit](err); ok {
		return int(status)
	}
	if signal, ok := errors.AsType[console.Signalled](err); ok {
		return signal.Status()
	}
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, syscall.EPIPE):
		return console.Signalled(syscall.SIGPIPE).Status()
	}
	return statusError
}

// statusOf tells the user of a command's error, and returns the exit status for it. It says nothing of
// a signal or a closed pipe.
func (s *session) statusOf(name string, err error) int {
	status := statusAfter(err)
	if _, explained := errors.AsType[exit](err); status == statusError && !explained {
		s.complain(name, err.Error())
	}
	return status
}
