package view

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"sslspeed/timing"
)

func startLive() (*Live, *fakeRun) {
	run := &fakeRun{progress: midway(wholeRun(), 104)}
	return NewLive(window{80, 24}, plain, run, describe), run
}

func pass(l *Live, polls int) {
	for range polls {
		l.Update(poll{})
	}
}

func cursorLabel(b *board) string {
	_, row := b.selected()
	return row.Label
}

func TestKeysActOnTheRunButTextDoesNot(t *testing.T) {
	for keys, want := range map[string][]string{
		"q": {"stop"}, "q\r": {"stop"}, "jjq": {"stop"}, "\x03": {"stop"}, "ss": {"skip", "skip"},
		"p": {"paused true"}, "p ": {"paused true", "paused false"}, "\x1a": {"paused true", "paused false"},
		"speed sha256\r": nil, "show last\r": nil, "export q s p\r": nil, "quit\r": nil, "?q": nil,
		"speed\x03": {"stop"},
	} {
		l, run := startLive()
		for _, key := range keys {
			typeIn(l, string(key))
			pass(l, 2) // as slowly as people type
		}
		pass(l, quietPolls)
		if !slices.Equal(run.calls, want) {
			t.Errorf("%q did %q, want %q", keys, run.calls, want)
		}
	}
}

func TestAPasteIsIgnoredAndKeysWorkAfterIt(t *testing.T) {
	l, run := startLive()
	l.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q"), Paste: true})
	if !strings.Contains(l.View(), "Text is ignored") {
		t.Error("nothing says that the paste was ignored")
	}
	pass(l, quietPolls)
	typeIn(l, "s")
	pass(l, holdPolls)
	if !slices.Equal(run.calls, []string{"skip"}) {
		t.Errorf("did %q, want only a skip", run.calls)
	}
}

func TestSuspendingLeavesAPausedRunPaused(t *testing.T) {
	l, run := startLive()
	run.progress.Paused = true
	pass(l, 1)
	typeIn(l, "\x1a")
	if !run.progress.Paused {
		t.Error("the run was resumed")
	}
}

func TestTheCursorFollowsUntilItIsMoved(t *testing.T) {
	l, run := startLive()
	expect := func(label string) {
		t.Helper()
		pass(l, settlingPolls)
		if cursorLabel(l.board) != label || !strings.Contains(l.View(), "▸"+label) {
			t.Fatalf("the cursor is not on %s:\n%s", label, l.View())
		}
	}
	expect("sha256")
	typeIn(l, "k")
	run.progress = midway(wholeRun(), 140)
	expect("camellia-128 cbc")
	typeIn(l, "f")
	expect("rsa2048")
	run.progress.Phase = timing.Settling
	expect("md2")
	run.progress.Current = midway(wholeRun(), 104).Current
	expect("md2")
}

func TestSortAndFilter(t *testing.T) {
	for keys, want := range map[string]string{
		"s": "aes-128-gcm", "hhhhhs": "aes-128 cbc", "ss": "md2", "sss": "aes-128 cbc", "ssss": "md2", "shhhhhs": "aes-128 cbc",
		"/SHA\rs": "sha1", "/256 vaes\r": "aes-256-gcm", "/rsa\rss": "rsa4096", "/rsa\r\x1b": "md2", "/rsax\x7f\r": "rsa512",
	} {
		if got := cursorLabel(browsing(wholeRun(), keys)(window{80, 24}, plain).(*Browser).board); got != want {
			t.Errorf("after %q the first row is %s, want %s", keys, got, want)
		}
	}
}

func TestNoKeyHasTwoMeaningsOnAScreen(t *testing.T) {
	shared := slices.Concat(boardKeys, []key.Binding{downKey, rightKey, pageDownKey, lastKey, previousUnitKey, backKey, helpKey, interruptKey})
	for _, screen := range [][]key.Binding{liveKeys, browserKeys} {
		taken := map[string]bool{}
		for _, binding := range slices.Concat(shared, screen) {
			for _, name := range binding.Keys() {
				if taken[name] {
					t.Errorf("%q is bound twice", name)
				}
				taken[name] = true
			}
		}
	}
}

func TestTheMouseMovesTheCursor(t *testing.T) {
	b := NewBrowser(window{80, 24}, plain, wholeRun(), nil)
	b.Update(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
	if got := cursorLabel(b.board); got != "mdc2" {
		t.Errorf("the wheel led to %s", got)
	}
	y := slices.IndexFunc(strings.Split(b.View(), "\n"), func(line string) bool { return strings.Contains(line, "rmd160") })
	b.Update(tea.MouseMsg{X: 30, Y: y, Button: tea.MouseButtonLeft})
	if got := cursorLabel(b.board); got != "rmd160" {
		t.Errorf("a click on rmd160 led to %s", got)
	}
}

func TestCyclesNeedAClockRate(t *testing.T) {
	if view := browsing(comparison()[2:], "U")(window{80, 24}, plain).View(); !strings.Contains(view, "time/op") {
		t.Errorf("cycles were not passed over:\n%s", view)
	}
}

func TestExportAsksBeforeItOverwrites(t *testing.T) {
	for keys, want := range map[string]struct{ calls, shown string }{
		"enew q.csv\r": {"new q.csv false;", "Wrote new q.csv."},
		"eold.csv\r":   {"old.csv false;", "old.csv exists. Overwrite it? [y/N]"},
		"eold.csv\ry":  {"old.csv false;old.csv true;", "Wrote old.csv."},
		"eold.csv\r\r": {"old.csv false;", "Left old.csv as it was."},
		"ebad\r":       {"bad false;", "Not exported: no such format"},
		"enew.csv\x1b": {"", "q quit"},
		"e\r":          {"", "q quit"},
	} {
		calls := ""
		b := NewBrowser(window{80, 24}, plain, race(), func(path string, overwrite bool) error {
			calls += fmt.Sprintf("%s %t;", path, overwrite)
			switch {
			case path == "bad":
				return errors.New("no such format")
			case path == "old.csv" && !overwrite:
				return fmt.Errorf("%s: %w", path, fs.ErrExist)
			}
			return nil
		})
		if view := typeIn(b, keys).View(); calls != want.calls || !strings.Contains(view, want.shown) {
			t.Errorf("%q called %q, want %q and %q:\n%s", keys, calls, want.calls, want.shown, view)
		}
	}
}
