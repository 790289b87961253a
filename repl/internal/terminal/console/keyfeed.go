package console

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// pasteMark stands for a long run of text, which OnChange puts in its place. Given a key at a
	// time, readline would redraw the whole line for each.
	pasteMark   = '\U000F0000'
	shortestRun = 64
)

// keyFeed gives readline one byte for each read, so that its buffer never holds the next line.
type keyFeed struct {
	console *Console
	key     []byte // the rest of the key being handed over

	ended    atomic.Bool // the terminal has gone, or the program is ending
	deleting atomic.Bool // the last key was Delete

	mu    sync.Mutex
	ctx   context.Context
	runs  []string // the text of each pasteMark that OnChange has yet to see
	taken int      // bytes pasted into this line
}

func (f *keyFeed) start(ctx context.Context) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ctx, f.runs, f.taken = ctx, nil, 0
}

func (f *keyFeed) context() context.Context {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.ctx
}

func (f *keyFeed) Read(p []byte) (int, error) {
	for len(f.key) == 0 {
		ctx := f.context()
		key, err := f.next(ctx)
		if err != nil {
			if ctx.Err() == nil {
				f.console.hangUp()
			}
			f.ended.Store(true)
			return 0, io.EOF
		}
		f.key = key
	}
	p[0], f.key = f.key[0], f.key[1:]
	return 1, nil
}

// next returns the next key, or nothing for one that is dropped.
func (f *keyFeed) next(ctx context.Context) ([]byte, error) {
	in := f.console.in
	in.mu.Lock()
	defer in.mu.Unlock()
	for keyLength(in.pending) == 0 {
		// SIGINT is passed on as Ctrl-C, since an error would end readline for good.
		if err := in.fill(ctx); errors.Is(err, Interrupt) {
			return []byte{ctrlC}, nil
		} else if err != nil {
			return nil, err
		}
	}
	n := textLength(in.pending)
	if n >= shortestRun {
		if n == len(in.pending) {
			in.gather(ctx)
		}
		return f.pasted(in.take(textLength(in.pending))), nil
	}
	if n > 0 && in.pending[0] == '\t' {
		in.pending[0] = ' '
	}
	key := string(in.take(keyLength(in.pending)))
	f.deleting.Store(key == deleteKey)
	return []byte(meaning(key)), nil
}

// pasted keeps a run of text for OnChange, and returns the key that stands for it.
func (f *keyFeed) pasted(run []byte) []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.taken += len(run)
	if f.taken > LongestLine {
		return nil // the line will be refused, and drawing it would take minutes
	}
	f.runs = append(f.runs, strings.ReplaceAll(string(run), "\t", " "))
	return []byte(string(pasteMark))
}

// overflowed reports whether more was pasted into the line than it may hold.
func (f *keyFeed) overflowed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.taken > LongestLine
}

// textLength counts the bytes of plain text at the start. A tab that text follows at once was
// pasted, and is no request for completion.
func textLength(data []byte) int {
	text := func(b byte) bool { return b >= ' ' && b != backspace }
	for i, b := range data {
		if !text(b) && (b != '\t' || i+1 == len(data) || !text(data[i+1])) {
			return i
		}
	}
	return len(data)
}

// OnChange implements readline.Listener.
func (f *keyFeed) OnChange(line []rune, cursor int, key rune) ([]rune, int, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if key != pasteMark || len(f.runs) == 0 {
		return nil, 0, false
	}
	run := []rune(f.runs[0])
	f.runs = f.runs[1:]
	if cursor == 0 || line[cursor-1] != pasteMark {
		return nil, 0, false // it went into a search
	}
	return slices.Replace(line, cursor-1, cursor, run...), cursor - 1 + len(run), true
}
