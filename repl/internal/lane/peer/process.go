package peer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"sslspeed/repl/internal/file/safefile"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
)

// process is one run of the program, with its two outputs merged, as ssh -t would merge them anyway.
type process struct {
	name    string
	cmd     *exec.Cmd
	output  *os.File
	lines   chan string
	stopped chan struct{}
	exited  chan struct{}
	exit    error    // set before exited is closed
	said    []string // its first few lines that were not records
}

var (
	errEnded    = errors.New("ended without a result")
	errNoFigure = errors.New("reported no true count and time")
	errHung     = errors.New("did not answer in time")
)

// routine matches what the parent process of -multi prints when all is well.
var routine = regexp.MustCompile(`^(Forked child|Got: )`)

// keepThread holds the caller's thread until release. Linux kills a child when the thread that started
// it ends, and a run ends any thread that it is given. A lane needs none, since its run keeps its thread.
func keepThread() (release func()) {
	runtime.LockOSThread()
	return runtime.UnlockOSThread
}

// start runs the program. The caller must keep its thread until it has stopped the process.
func (p *Peer) start(args ...string) (*process, error) {
	name := clean.Line(words.Join(p.command), 80)
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = input.Close() }()
	// Its standard input is left empty, so that it cannot take the prompt's.
	cmd := exec.Command(p.command[0], slices.Concat(p.command[1:], args)...)
	cmd.Stdout, cmd.Stderr, cmd.Env, cmd.SysProcAttr = input, input, append(os.Environ(), p.env...), ownGroup()
	if err := cmd.Start(); err != nil {
		_ = output.Close()
		if notFound, ok := errors.AsType[*exec.Error](err); ok {
			err = notFound.Err
		}
		return nil, fmt.Errorf("cannot run %s: %w", name, safefile.Cause(err))
	}
	c := &process{name: name, cmd: cmd, output: output, lines: make(chan string, 64), stopped: make(chan struct{}), exited: make(chan struct{})}
	go c.read()
	go func() {
		c.exit = cmd.Wait()
		close(c.exited)
	}()
	return c, nil
}

func (c *process) read() {
	const longestLine = 8 << 10 // a longer one arrives in pieces
	defer close(c.lines)
	reader := bufio.NewReaderSize(c.output, longestLine)
	for {
		line, _, err := reader.ReadLine()
		if err != nil {
			return
		}
		select {
		case c.lines <- strings.TrimSpace(string(line)):
		case <-c.stopped:
			return
		}
	}
}

// deadline is time left to wait. It is spent a tick at a time, so that a spell of Ctrl-Z costs one tick.
type deadline struct {
	left time.Duration
	last time.Time
}

const tick = 100 * time.Millisecond

func newDeadline(d time.Duration) *deadline { return &deadline{d, time.Now()} }

func (d *deadline) passed() bool {
	now := time.Now()
	d.left, d.last = d.left-min(now.Sub(d.last), 2*tick), now
	return d.left <= 0
}

// next returns the next line of output.
func (c *process) next(ctx context.Context, d *deadline) (string, error) {
	const linesKept = 3
	for !d.passed() {
		select {
		case line, open := <-c.lines:
			if !open {
				return "", errEnded
			}
			if line != "" && line[0] != '+' && !routine.MatchString(line) && len(c.said) < linesKept {
				c.said = append(c.said, line)
			}
			return line, nil
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(tick):
		}
	}
	return "", errHung
}

// failure returns how the process failed, once its output has ended.
func (c *process) failure() error {
	select {
	case <-c.exited:
		return c.exit
	case <-time.After(time.Second):
		return nil
	}
}

// explain adds the command and what it said to an error.
func (c *process) explain(err error) error {
	if errors.Is(err, errEnded) {
		if failure := c.failure(); failure != nil {
			err = fmt.Errorf("%w (%w)", err, failure)
		}
	}
	if len(c.said) == 0 {
		return fmt.Errorf("%s %w", c.name, err)
	}
	return fmt.Errorf("%s %w: %s", c.name, err, clean.Line(strings.Join(c.said, " / "), 200))
}

// stop ends the process and every other that it started.
func (c *process) stop() {
	killGroup(c.cmd.Process)
	close(c.stopped)
	_ = c.output.Close()
	select {
	case <-c.exited:
	case <-time.After(time.Second): // it runs as another user, and will end on its closed pipe
	}
}
