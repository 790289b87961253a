//go:build unix

package tui_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"sslspeed/timing"
	"sslspeed/tui"
)

var reports = []timing.Report{{Results: []timing.Result{
	{Case: timing.Case{Algorithm: "md5", Operation: "hash", Bytes: 16}, Status: timing.OK, Rate: 123.4e6},
}}}

type run struct {
	paused atomic.Bool
	done   context.Context
	stop   func()
}

func newRun() *run {
	done, stop := context.WithCancel(context.Background())
	return &run{done: done, stop: stop}
}

func (*run) Progress() timing.Progress { return timing.Progress{Reports: reports, Done: 1, Total: 2} }
func (*run) SkipRow()                  {}
func (r *run) SetPaused(paused bool)   { r.paused.Store(paused) }
func (r *run) Stop()                   { r.stop() }
func (r *run) Done() <-chan struct{}   { return r.done.Done() }

// window is a pseudo-terminal with a view in it.
type window struct {
	t      *testing.T
	screen tui.Screen
	keys   *io.PipeWriter
	master *os.File
	closed chan error

	mutex  sync.Mutex
	unread string
}

func newWindow(t *testing.T) *window {
	master, slave, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	in, keys := io.Pipe()
	w := &window{t: t, screen: tui.Screen{In: in, Out: slave}, keys: keys, master: master, closed: make(chan error, 1)}
	t.Cleanup(func() { _ = errors.Join(keys.Close(), slave.Close(), master.Close()) })
	go func() { _, _ = io.Copy(w, master) }()
	return w
}

func (w *window) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.unread += string(p)
	return len(p), nil
}

func (w *window) watch(ctx context.Context, r *run) {
	go func() { w.closed <- tui.Watch(ctx, w.screen, r, func(timing.Step) string { return "" }) }()
	w.expect("\x1b[?1049h", "123.4")
}

func (w *window) press(keys string) {
	if _, err := io.WriteString(w.keys, keys); err != nil {
		w.t.Fatal(err)
	}
}

// expect waits for each text in turn.
func (w *window) expect(texts ...string) {
	w.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(texts) > 0; time.Sleep(5 * time.Millisecond) {
		w.mutex.Lock()
		before, after, found := strings.Cut(w.unread, texts[0])
		if found {
			w.unread, texts = after, texts[1:]
		}
		w.mutex.Unlock()
		if !found && time.Now().After(deadline) {
			w.t.Fatalf("no %q in %q", texts[0], before)
		}
	}
}

func (w *window) expectClosed(want error) {
	w.t.Helper()
	w.expect("\x1b[?2004l", "\x1b[?25h", "\x1b[?1002l", "\x1b[?1006l", "\x1b[?1049l")
	if err := <-w.closed; !errors.Is(err, want) {
		w.t.Errorf("closed with %v, want %v", err, want)
	}
}

func TestWatchAlwaysRestoresTheScreen(t *testing.T) {
	broken := errors.New("the line is dead")
	for name, test := range map[string]struct {
		end  func(w *window, r *run, cancel func())
		want error
	}{
		"done":      {func(_ *window, r *run, _ func()) { r.Stop() }, nil},
		"q":         {func(w *window, _ *run, _ func()) { w.press("q") }, nil},
		"Ctrl-C":    {func(w *window, _ *run, _ func()) { w.press("\x03") }, nil},
		"cancelled": {func(_ *window, _ *run, cancel func()) { cancel() }, context.Canceled},
		"no input":  {func(w *window, _ *run, _ func()) { w.keys.CloseWithError(broken) }, broken},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			w, r := newWindow(t), newRun()
			w.watch(ctx, r)
			test.end(w, r, cancel)
			w.expectClosed(test.want)
		})
	}
}

func TestSuspendPausesAndRepaints(t *testing.T) {
	w, r, resume := newWindow(t), newRun(), make(chan struct{})
	w.screen.Suspend = func() { <-resume }
	w.watch(t.Context(), r)
	w.press("\x1a")
	w.expect("\x1b[?1002l", "\x1b[?1049l", "\x1b[?25h")
	if !r.paused.Load() {
		t.Error("the run goes on while suspended")
	}
	close(resume)
	w.expect("\x1b[?1049h", "\x1b[?1002h", "123.4")
	if r.paused.Load() {
		t.Error("the run is still paused")
	}
	w.press("\x03")
	w.expectClosed(nil)
}

func TestWatchFollowsAResize(t *testing.T) {
	w, r := newWindow(t), newRun()
	w.watch(t.Context(), r)
	if err := errors.Join(pty.Setsize(w.master, &pty.Winsize{Cols: 200, Rows: 50}), syscall.Kill(os.Getpid(), syscall.SIGWINCH)); err != nil {
		t.Fatal(err)
	}
	w.expect("slices")
	r.Stop()
	w.expectClosed(nil)
}

func TestBrowseExportsAndEndsWithItsInput(t *testing.T) {
	w := newWindow(t)
	go func() {
		w.closed <- tui.Browse(t.Context(), w.screen, reports, func(string, bool) error { return nil })
	}()
	w.expect("123.4")
	w.press("emy \x1b[200~results.csv\x1b[201~\r")
	w.expect("Wrote my results.csv.")
	w.keys.CloseWithError(io.EOF)
	w.expectClosed(nil)
}
