package console

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// input reads only when somebody is waiting, and keeps what they do not take for the next in line.
type input struct {
	source   *os.File
	terminal bool
	buffer   []byte // belongs to the read that is under way
	arrived  chan arrival

	mu      sync.Mutex // held by whoever has borrowed the input, for one call
	pending []byte
	reading bool // a read is under way, which a borrower that gave up has left to the next
}

type arrival struct {
	data []byte
	err  error
}

func newInput(source *os.File) *input {
	const readSize = 64 << 10
	return &input{source: source, terminal: IsTerminal(source), buffer: make([]byte, readSize), arrived: make(chan arrival, 1)}
}

// read gives a terminal's end of input as the Ctrl-D that it was, since whoever gets it may have made
// the terminal raw by then. An error means that the terminal has gone.
func (in *input) read() arrival {
	if in.terminal {
		awaitReadable(in.source) // a read that is left waiting would stop us again whenever we are in the background
	}
	n, err := in.source.Read(in.buffer)
	if errors.Is(err, io.EOF) && IsTerminal(in.source) {
		return arrival{data: []byte{ctrlD}}
	}
	return arrival{in.buffer[:n], err}
}

// fill waits for more input and adds it to pending. The caller holds mu.
func (in *input) fill(ctx context.Context) error {
	if !in.reading {
		in.reading = true
		go func() { in.arrived <- in.read() }()
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case got := <-in.arrived:
		in.reading = false
		if len(got.data) == 0 {
			return got.err
		}
		in.pending = append(in.pending, got.data...)
		return nil
	}
}

// collect reads what was typed ahead on a cooked terminal. Making it raw would garble a Ctrl-D.
func (in *input) collect(ctx context.Context) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for more := true; more; {
		more = len(in.pending) <= LongestLine && readable(in.source) && in.fill(ctx) == nil
	}
}

// gather reads on until the input falls quiet, so as to have all of a paste. The caller holds mu.
func (in *input) gather(ctx context.Context) {
	for more := true; more && len(in.pending) <= LongestLine; {
		quiet := 20 * time.Millisecond
		if n := len(in.pending); n > 0 && in.pending[n-1] >= ' ' {
			quiet += time.Duration(min(n/32, 1000)) * time.Millisecond // a long paste seldom ends in mid-line
		}
		brief, cancel := context.WithTimeout(ctx, quiet)
		more = in.fill(brief) == nil
		cancel()
	}
}

// take removes the first n pending bytes. The caller holds mu.
func (in *input) take(n int) []byte {
	taken := in.pending[:n:n]
	if in.pending = in.pending[n:]; len(in.pending) == 0 {
		in.pending = nil
	}
	return taken
}

// unread puts data back, to be read first.
func (in *input) unread(data []byte) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.pending = slices.Concat(data, in.pending)
}

// LongestLine is the limit of a line at the prompt.
const LongestLine = 1 << 20

// ErrLongLine is returned for a line past LongestLine.
var ErrLongLine = errors.New("the line is longer than 1 MiB, the limit")

// line returns the next line without its ending. After ErrLongLine the rest of that line is still to come.
func (in *input) line(ctx context.Context) (string, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for searched := 0; ; {
		end := slices.IndexFunc(in.pending[searched:], func(b byte) bool { return b == '\n' || in.terminal && b == ctrlD })
		if end >= 0 && searched+end <= LongestLine {
			line := in.take(searched + end + 1)
			if line[len(line)-1] == ctrlD {
				return "", io.EOF
			}
			return string(bytes.TrimRight(line, "\r\n")), nil
		}
		if searched = len(in.pending); searched > LongestLine {
			in.take(LongestLine)
			return "", ErrLongLine
		}
		if err := in.fill(ctx); errors.Is(err, io.EOF) && searched > 0 && !in.terminal {
			return string(bytes.TrimRight(in.take(searched), "\r")), nil
		} else if err != nil {
			return "", err
		}
	}
}

// dataReader lends the input to a command.
type dataReader struct {
	ctx context.Context
	in  *input
}

func (r *dataReader) Read(p []byte) (int, error) {
	in := r.in
	in.mu.Lock()
	defer in.mu.Unlock()
	for len(in.pending) == 0 {
		if err := in.fill(r.ctx); err != nil {
			return 0, err
		}
	}
	n := min(len(p), len(in.pending))
	if !in.terminal {
		return copy(p, in.take(n)), nil
	}
	if end := bytes.IndexByte(in.pending[:n], ctrlD); end == 0 {
		in.take(1)
		return 0, io.EOF
	} else if end > 0 {
		n = end
	}
	// What was pasted along with the command came in raw, with a return for each new line.
	return copy(p, bytes.ReplaceAll(in.take(n), []byte("\r"), []byte("\n"))), nil
}
