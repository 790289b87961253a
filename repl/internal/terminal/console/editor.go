package console

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/chzyer/readline"
)

// historyLength is how many lines the editor recalls.
const historyLength = 1000

// editor is chzyer/readline with its input, the terminal's modes and resizing taken out of its hands.
type editor struct {
	console  *Console
	readline *readline.Instance
	feed     *keyFeed
	complete Completer
	out      io.Writer
	size     func() (columns, rows int)
	resized  func()
	width    int
	prompt   string

	drawn   atomic.Pointer[editedLine]
	guarded bool // readline's loop runs under guard
	failure atomic.Pointer[error]
}

// editedLine is what stands after the prompt.
type editedLine struct {
	text   []rune
	cursor int
}

func newEditor(c *Console, complete Completer, out io.Writer, size func() (columns, rows int)) (*editor, error) {
	e := &editor{console: c, complete: complete, out: rawOutput{out}, size: size}
	e.feed = &keyFeed{console: c, key: []byte{readline.CharBell}} // the key that guard uses up
	e.width = e.columns()
	var err error
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(e.feed),
		Stdout:                 e.out,
		AutoComplete:           e,
		Painter:                e,
		Listener:               e.feed,
		HistoryLimit:           historyLength,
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

// columns is at least 10, since readline panics on a menu that has no room for one choice.
func (e *editor) columns() int {
	columns, _ := e.size()
	return max(columns, 10)
}

func (e *editor) Read(ctx context.Context, prompt string) (string, error) {
	if failure := e.failure.Load(); failure != nil {
		return "", *failure
	}
	e.console.in.collect(ctx)
	defer e.console.restore()
	// Remembering an empty line moves readline to the end of the history. Its search panics unless it
	// starts there, and it would store a line found by search in place of the next one.
	e.Remember("")
	defer e.Remember("")
	e.setPrompt(prompt)
	e.feed.start(ctx)
	line, err := e.readline.Readline()
	switch failure := e.failure.Load(); {
	case failure != nil:
		fmt.Fprintln(e.out)
		return "", *failure
	case e.feed.ended.Load():
		// Readline submits a half-typed line when its input ends, which nobody asked to run.
		return "", cmp.Or(context.Cause(ctx), io.EOF)
	case errors.Is(err, readline.ErrInterrupt):
		return "", Interrupt
	case len(line) > LongestLine || e.feed.overflowed():
		return "", ErrLongLine
	}
	e.console.in.finishPaste(ctx)
	return line, err
}

// setPrompt pads a prompt that ends at the window's edge, after which readline would spin at Left.
func (e *editor) setPrompt(prompt string) {
	e.prompt = prompt
	if widthOf([]rune(prompt))%e.width == 0 {
		prompt += " "
	}
	e.readline.SetPrompt(prompt)
}

func (e *editor) Remember(line string) {
	_ = e.readline.SaveHistory(line) // only a history file can fail, and it has none
}

// Paint implements readline.Painter, which is the one hook that sees every change to the line.
func (e *editor) Paint(line []rune, cursor int) []rune {
	e.drawn.Store(&editedLine{slices.Clone(line), cursor})
	return line
}

// filter replaces the keys that readline would get wrong. It drops a key by making it a bell, which
// does nothing, since after a rejected key readline would read one too many.
func (e *editor) filter(key rune) (rune, bool) {
	if !e.guarded {
		e.guard()
	}
	// A menu panics if the window has become too narrow for it, and at Ctrl-K.
	if width := e.columns(); width != e.width || key == readline.CharKill {
		e.readline.Operation.ExitCompleteMode(false)
		e.width = width
		e.resized()
		e.setPrompt(e.prompt)
	}
	switch line := e.drawn.Load(); {
	case key == readline.CharCtrlZ:
		fmt.Fprintln(e.out)
		e.console.suspend(e.feed.context())
		e.readline.Refresh()
		return readline.CharBell, true
	case key == readline.CharDelete && e.feed.deleting.Load() && len(line.text) == 0:
		e.readline.Terminal.KickRead() // it took Delete for Ctrl-D, and stopped reading
		return readline.CharBell, true
	case key == readline.CharTranspose && len(line.text) < 2:
		return readline.CharLineEnd, true // it would move the cursor past the end, and panic
	case (key == readline.CharCtrlW || key == readline.MetaBackspace) && line.inFirstWord():
		return readline.CharCtrlU, true // it would also delete all that follows the cursor
	}
	return key, true
}

// inFirstWord reports whether no word starts between the line's first character and the cursor.
func (l *editedLine) inFirstWord() bool {
	for i := 1; i < l.cursor; i++ {
		if readline.IsWordBreak(l.text[i-1]) && !readline.IsWordBreak(l.text[i]) {
			return false
		}
	}
	return true
}

// Do implements readline.AutoCompleter.
func (e *editor) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	found, typed := e.complete(string(line[:cursor]))
	// The menu repeats what was typed before each ending, but can only lay out a short, narrow text.
	if typed > e.width/2 || widthOf(line[cursor-typed:cursor]) != typed {
		typed = 0
	}
	_, rows := e.size()
	return menu{columns: e.width, rows: rows - 3 - widthOf(line)/e.width, lead: typed}.fit(found), typed
}

// rawOutput writes to a raw terminal, on which a new line does not return the carriage.
type rawOutput struct{ terminal io.Writer }

func (o rawOutput) Write(p []byte) (int, error) {
	_, err := o.terminal.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}
