package console

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/chzyer/readline"
)

// editor is chzyer/readline, fed by a keyFeed and kept from its own ways with the terminal.
type editor struct {
	console  *Console
	readline *readline.Instance
	feed     *keyFeed
	complete Completer
	resized  func()
	width    int
}

func newEditor(c *Console, complete Completer) (*editor, error) {
	e := &editor{console: c, complete: complete, feed: &keyFeed{console: c}, width: editorWidth()}
	var err error
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(e.feed),
		Stdout:                 rawOutput{},
		AutoComplete:           e,
		Listener:               e.feed,
		HistoryLimit:           HistoryLength,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		InterruptPrompt:        "^C",
		EOFPrompt:              "\n",
		FuncIsTerminal:         func() bool { return true },
		FuncMakeRaw:            c.makeRaw,
		FuncExitRaw:            func() error { return nil }, // Read restores, however it ends
		FuncGetWidth:           func() int { return e.width },
		// Its own resize handler races with completion, so the filter calls it between keys.
		FuncOnWidthChanged:  func(resized func()) { e.resized = resized },
		FuncFilterInputRune: e.filter,
	})
	return e, err
}

// HistoryLength is how many lines the editor recalls.
const HistoryLength = 1000

// editorWidth is never so little that a menu has no room for one choice, which would be a panic.
func editorWidth() int { return max(Width(), 10) }

func (e *editor) Read(ctx context.Context, prompt string) (string, error) {
	e.console.in.collect(ctx)
	defer e.console.restore()
	// An empty line takes the history back to its end. Readline's search panics if it was never there,
	// and a line that was found by search is remembered wrongly unless it returns there.
	e.Remember("")
	defer e.Remember("")
	e.readline.SetPrompt(prompt)
	e.feed.start(ctx)
	line, err := e.readline.Readline()
	switch {
	case e.feed.ended.Load():
		// Readline submits a half-typed line when its input ends, which nobody asked to run.
		return "", cmp.Or(context.Cause(ctx), io.EOF)
	case errors.Is(err, readline.ErrInterrupt):
		return "", Interrupt
	case len(line) > LongestLine || e.feed.overflowed():
		return "", ErrLongLine
	}
	return line, err
}

func (e *editor) Remember(line string) {
	_ = e.readline.SaveHistory(line) // only a history file can fail, and it has none
}

// filter never rejects a key, since readline would then read one too many. A bell does nothing.
func (e *editor) filter(key rune) (rune, bool) {
	// A menu panics if the window has become too narrow for it, and at Ctrl-K.
	if width := editorWidth(); width != e.width || key == readline.CharKill {
		e.readline.Operation.ExitCompleteMode(false)
		e.width = width
		e.resized()
	}
	switch {
	case key == readline.CharCtrlZ:
		_, _ = rawOutput{}.Write([]byte("\n"))
		e.console.suspend(e.feed.context())
		e.readline.Refresh()
		return readline.CharBell, true
	case key == readline.CharDelete && e.feed.deleting.Load() && e.feed.empty.Load():
		e.readline.Terminal.KickRead() // it took Delete for Ctrl-D, and stopped reading
		return readline.CharBell, true
	}
	return key, true
}

// Do implements readline.AutoCompleter.
func (e *editor) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	found, typed := e.complete(string(line[:cursor]))
	// The menu repeats what was typed before each ending, but can only lay out a short, narrow text.
	if typed > e.width/2 || widthOf(line[cursor-typed:cursor]) != typed {
		typed = 0
	}
	_, rows := size()
	return menu{columns: e.width, rows: rows - 3 - widthOf(line)/e.width, lead: typed}.fit(found), typed
}

// rawOutput writes to a raw terminal, on which a new line does not return the carriage.
type rawOutput struct{}

func (rawOutput) Write(p []byte) (int, error) {
	_, err := os.Stdout.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}
