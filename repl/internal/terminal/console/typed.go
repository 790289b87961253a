package console

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"
)

// longestTyped bounds the memory that typed or pasted input can take.
const longestTyped = 64 << 20

// Input returns standard input from where the prompt left off, for a command that reads data. On a
// terminal it shows the invitation, and returns what is typed or pasted up to Ctrl-D.
func (c *Console) Input(ctx context.Context, invitation string) (io.Reader, error) {
	if !c.Interactive() {
		return &dataReader{ctx: ctx, in: c.in}, nil
	}
	// A cooked terminal cuts a line at 4,096 bytes or fewer, so we echo and erase in its place.
	c.in.collect(ctx)
	if err := c.makeRaw(); err != nil {
		return nil, err
	}
	defer c.restore()
	screen := rawOutput{os.Stderr}
	if !IsTerminal(os.Stderr) {
		screen = rawOutput{c.in.source}
	}
	fmt.Fprint(screen, invitation)
	text, err := c.readTyped(ctx, screen)
	return bytes.NewReader(text), err
}

func (c *Console) readTyped(ctx context.Context, screen io.Writer) ([]byte, error) {
	in := c.in
	in.mu.Lock()
	defer in.mu.Unlock()
	var t typing
	// What came along with the command has had its echo, or needs none, and any Ctrl-D in it ends it.
	for ahead := true; len(t.text) <= longestTyped; ahead = false {
		var control byte // a key that acts on the reading, not on the text
		for len(in.pending) > 0 && control == 0 {
			key := in.take(1)[0]
			if key == ctrlC || key == ctrlZ || key == ctrlD && (ahead || t.line == len(t.text)) {
				control = key
			} else {
				t.press(key)
			}
		}
		if !ahead {
			_, _ = screen.Write(t.echo) // the input counts even where it cannot be shown
		}
		t.echo = t.echo[:0]
		switch control {
		case ctrlD:
			return t.text, nil
		case ctrlC:
			fmt.Fprintln(screen, "^C")
			c.signals.deliver(Interrupt)
			return nil, Interrupt
		case ctrlZ:
			c.suspend(ctx)
		default:
			if err := in.fill(ctx); err != nil {
				return nil, err
			}
		}
	}
	return nil, errors.New("that is more than 64 MiB, the limit at a terminal; use a file or a pipe")
}

// typing edits text as a cooked terminal does.
type typing struct {
	text []byte
	line int    // where the part starts that can still be erased
	echo []byte // still to be shown
}

func (t *typing) press(key byte) {
	switch key {
	case ctrlD: // in mid-line it takes a second one to end the input
		t.line = len(t.text)
	case '\r', '\n':
		t.text, t.echo = append(t.text, '\n'), append(t.echo, '\n')
		t.line = len(t.text)
	case backspace, '\b':
		_, size := utf8.DecodeLastRune(t.text)
		t.erase(len(t.text) - size)
	case ctrlW:
		t.erase(bytes.LastIndexByte(bytes.TrimRight(t.text, " "), ' ') + 1)
	case ctrlU:
		t.erase(t.line)
	default:
		t.text, t.echo = append(t.text, key), appendShown(t.echo, key)
	}
}

// erase cuts the text to a length, but only within the last line.
func (t *typing) erase(length int) {
	length = max(length, t.line)
	shown := appendShown(nil, t.text[length:]...)
	t.echo = append(t.echo, bytes.Repeat([]byte("\b \b"), widthOf(bytes.Runes(shown)))...)
	t.text = t.text[:length]
}

// appendShown writes control characters as ^X, so that a paste cannot steer the terminal.
func appendShown(echo []byte, text ...byte) []byte {
	for _, b := range text {
		if b < ' ' && b != '\t' {
			echo = append(echo, '^', b+'@')
		} else {
			echo = append(echo, b)
		}
	}
	return echo
}
