package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// Lines reads the prompt's lines.
type Lines interface {
	// Read shows the prompt and returns the line. It returns io.EOF at the end of input, and Interrupt for Ctrl-C.
	Read(ctx context.Context, prompt string) (string, error)
	// Remember adds a line to what the arrow keys and search recall.
	Remember(line string)
}

// Completer returns the sorted endings for the word at the end of line, and the length in runes of what they follow.
type Completer func(line string) (endings []string, typed int)

// Lines returns a line editor on a terminal that can take one, and otherwise a plain reader.
func (c *Console) Lines(complete Completer) (Lines, error) {
	if c.FullScreen() {
		return newEditor(c, complete, os.Stdout, size)
	}
	return plainLines{c}, nil
}

type plainLines struct{ console *Console }

func (p plainLines) Read(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(os.Stdout, prompt)
	line, err := p.console.in.line(ctx)
	if p.console.Interactive() && (errors.Is(err, io.EOF) || errors.Is(err, Interrupt)) {
		fmt.Fprintln(os.Stdout)
	}
	return line, err
}

func (plainLines) Remember(string) {}

// Confirm asks a question to which the safe answer is no. A line other than yes or no is taken for a
// command that was pasted ahead, and is kept for the prompt.
func (c *Console) Confirm(ctx context.Context, lines Lines, question string) bool {
	answer, err := lines.Read(ctx, question+" [y/N] ")
	if err != nil {
		return false
	}
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes":
		return true
	case "", "n", "no":
	default:
		c.in.unread([]byte(answer + "\n"))
	}
	return false
}
