package console

import (
	"context"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var rounds = flag.Int("rounds", 300, "how many random sequences of keys to try")

// testEditor returns an editor that draws nowhere, and gets only the keys that typeIn gives it.
func testEditor(t *testing.T, complete Completer, size func() (columns, rows int)) *editor {
	source, keyboard, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = keyboard.Close() })
	c := &Console{in: newInput(source)}
	c.signals, _ = watchSignals(func() {}, func() {})
	t.Cleanup(c.Close)
	e, err := newEditor(c, complete, io.Discard, size)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func standardSize() (columns, rows int) { return 80, 24 }

// typeIn returns the lines that the keys make, which it remembers as the prompt does. Its error is the
// editor's, or says that the editor no longer answers.
func typeIn(e *editor, prompt, keys string) (lines []string, err error) {
	const last = "the last line"
	e.console.in.unread([]byte(keys + "\x03\x03\x03" + last + "\r"))
	e.console.in.quiet = true // no more is coming
	finished := make(chan error, 1)
	go func() {
		for {
			line, err := e.Read(context.Background(), prompt)
			switch {
			case errors.Is(err, Interrupt) || errors.Is(err, io.EOF):
			case err != nil || line == last:
				finished <- err
				return
			default:
				e.Remember(line)
				lines = append(lines, line)
			}
		}
	}()
	select {
	case err := <-finished:
		return lines, err
	case <-time.After(30 * time.Second):
		return nil, errors.New("it hangs")
	}
}

func completeAwkwardWords(line string) (endings []string, typed int) {
	word := line[strings.LastIndexByte(line, ' ')+1:]
	for _, choice := range []string{
		"a", "a ", "aa", "ab", "ab-", "abs ", "ae\u0301", "as", "a日", "b", "s" + strings.Repeat("w", 90), "s" + strings.Repeat("w", 90) + "x",
		"日a", "日本", "日本語",
	} {
		if ending, ok := strings.CutPrefix(choice, word); ok {
			endings = append(endings, ending)
		}
	}
	return endings, len([]rune(word))
}

// everyKey has every control key but Ctrl-Z, which would stop the test, and every sequence, whole or broken.
func everyKey() []string {
	keys := []string{
		"a", "a", "b", "s", "A", " ", " ", "-", "日", "\u0301", "İ", "😀", "\xe6", "\x97", "\xff", "\x7f", "\t", "\t", "\t\x00\t", "\x12",
		"\x1b[", "\x1bO", "\x1b[9;9R", pasteStart, pasteEnd, string(pasteMark), strings.Repeat("a 日", 20),
	}
	for key := range byte(' ') {
		if key != ctrlZ {
			keys = append(keys, string(key))
		}
	}
	for sequence := range sequences {
		keys = append(keys, sequence)
	}
	slices.Sort(keys)
	return keys
}

func TestNoKeysCrashOrHangTheEditor(t *testing.T) {
	if testing.Short() {
		*rounds = 40
	}
	all := everyKey()
	sizes, columns := rand.New(rand.NewPCG(1, 1)), 80
	e := testEditor(t, completeAwkwardWords, func() (int, int) {
		if sizes.IntN(40) == 0 {
			columns = []int{1, 10, 11, 13, 24, 80}[sizes.IntN(6)]
		}
		return columns, columns / 3
	})
	random := rand.New(rand.NewPCG(1, 2))
	for round := range *rounds {
		// A few keys at a time, since most faults need the same one again and again.
		few := []string{"a", "\t"}
		for range 1 + random.IntN(8) {
			few = append(few, all[random.IntN(len(all))])
		}
		var keys strings.Builder
		for range 60 {
			keys.WriteString(few[random.IntN(len(few))] + "\x00") // which keeps a Tab from being taken for pasted
		}
		prompt := []string{"OpenSSL> ", "> ", "日本語.csv exists. Overwrite it? [y/N] "}[round%3]
		if _, err := typeIn(e, prompt, keys.String()); err != nil {
			t.Fatalf("round %d, keys %q: %v", round, strings.ReplaceAll(keys.String(), "\x00", ""), err)
		}
	}
}

func TestKeysThatReadlineGetsWrong(t *testing.T) {
	const left, transpose, yank = "\x02", "\x14", "\x19"
	e := testEditor(t, completeAwkwardWords, standardSize)
	for keys, want := range map[string]string{
		"a" + transpose + transpose + "b":                   "ab",
		"ab" + transpose:                                    "ba",
		"one two" + strings.Repeat(left, 4) + "\x17":        " two",
		"one two" + strings.Repeat(left, 3) + "\x1b\x7f":    "two",
		"one two\x17":                                       "one ",
		"ab c" + left + left + "\x17" + "\x05" + yank:       " cab",
		"\t\x00\t\r" + deleteKey + "\x01" + deleteKey + "x": "x", // a choice from the menu is on the line too
	} {
		if got, err := typeIn(e, "> ", keys+"\r"); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q, %v; want %q", keys, got, err, want)
		}
	}
}

func TestPanicInTheEditorIsAnError(t *testing.T) {
	e := testEditor(t, func(string) ([]string, int) { panic("no endings") }, standardSize)
	if _, err := typeIn(e, "> ", "a\t"); err == nil || !strings.Contains(err.Error(), "no endings") {
		t.Errorf("got %v, want the panic", err)
	}
}
