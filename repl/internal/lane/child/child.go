// Package child runs the processes behind lanes, so that none outlives us, reaches the terminal, or
// fails without a reason that can be shown.
package child

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"sslspeed/repl/internal/file/safefile"
)

// Process is a running child, with every process that it starts.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	exit   error // set before exited is closed
}

// Start runs a command in a session of its own. name is what messages call it. The child inherits the
// calling thread's core and, on Linux, dies with that thread: see KeepThread.
func Start(name string, cmd *exec.Cmd) (*Process, error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	ownGroup(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		if notFound, ok := errors.AsType[*exec.Error](err); ok {
			err = notFound.Err
		}
		return nil, fmt.Errorf("cannot run %s: %w", name, safefile.Cause(err))
	}
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		p.exit = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// KeepThread holds the caller's thread until release. Linux kills a child when the thread that started
// it ends, and a run ends any thread that it is given. A lane needs none, since its run keeps its thread.
func KeepThread() (release func()) {
	runtime.LockOSThread()
	return runtime.UnlockOSThread
}

// Exited is closed once the process has ended, and its command has its ProcessState.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Failure returns how the process failed. It is for when its output has ended, and waits only a moment.
func (p *Process) Failure() error {
	select {
	case <-p.exited:
		return p.exit
	case <-time.After(time.Second):
		return nil
	}
}

// Stop ends the process and every other that it started.
func (p *Process) Stop() {
	killGroup(p.cmd.Process)
	_ = p.Failure() // one that runs as another user outlasts this, and ends on its closed pipe
}

// Tick is how often a Deadline should be looked at.
const Tick = 100 * time.Millisecond

// Deadline is time left to wait. It is spent a tick at a time, so that a spell of Ctrl-Z costs one tick.
type Deadline struct {
	left time.Duration
	last time.Time
}

// NewDeadline starts the wait.
func NewDeadline(d time.Duration) *Deadline { return &Deadline{d, time.Now()} }

// Passed reports whether the time is spent.
func (d *Deadline) Passed() bool {
	now := time.Now()
	d.left, d.last = d.left-min(now.Sub(d.last), 2*Tick), now
	return d.left <= 0
}
