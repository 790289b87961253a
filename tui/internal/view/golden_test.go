package view

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"sslspeed/themes"
	"sslspeed/timing"
)

var update = flag.Bool("update", false, "write the golden files anew")

var plain themes.Theme

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s differs; if that is meant, run the tests with -update. Now:\n%s", path, got)
	}
}

func TestScreensMatchTheirGoldenFiles(t *testing.T) {
	more := map[string][]window{
		"live": {{120, 40}, {200, 50}, {62, 5}, {50, 14}, {28, 5}, {12, 1}}, "race": {{120, 40}}, "show": {{200, 50}}, "help": {{40, 12}},
		"revisiting": {{120, 40}},
	}
	for name, open := range scenes() {
		var frames string
		for _, w := range append([]window{{80, 24}}, more[name]...) {
			frames += fmt.Sprintf("-- %d×%d --\n%s\n", w.width, w.height, open(w, plain).View())
		}
		golden(t, name, frames)
	}
}

func TestSummariesMatchTheirGoldenFiles(t *testing.T) {
	golden(t, "summary-run", Summary(wholeRun(), plain, 80))
	golden(t, "summary-race", Summary(race(), plain, 140))
	golden(t, "summary-narrow", Summary(comparison(), plain, 48))
}

func TestPreviewMatchesItsGoldenFile(t *testing.T) {
	dark, _ := themes.Named("dark")
	golden(t, "preview", strings.ReplaceAll(Preview(dark, 80), "\x1b", "^["))
}

func TestEveryScreenFitsEveryWindow(t *testing.T) {
	for name, open := range scenes() {
		model := open(window{80, 24}, plain)
		for _, width := range []int{1, 2, 9, 21, 45, 60, 110, 160} {
			for _, height := range []int{1, 2, 3, 5, 9, 13, 19, 30} {
				model.Update(window{width, height}.Size())
				lines := strings.Split(model.View(), "\n")
				if len(lines) != height {
					t.Fatalf("%s at %d×%d has %d lines", name, width, height, len(lines))
				}
				checkWidths(t, name, lines, width)
			}
		}
	}
}

func checkWidths(t *testing.T, name string, lines []string, width int) {
	t.Helper()
	for _, line := range lines {
		if ansi.StringWidth(line) > width || strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("%s is wider than %d columns, or has a control character: %q", name, width, line)
		}
	}
}

func TestSummaryKeepsEveryFigureWholeAtAnyWidth(t *testing.T) {
	for _, reports := range [][]timing.Report{wholeRun(), comparison(), extremes()} {
		g := newBoard(reports).grid
		for width := 24; width < 130; width += 7 {
			summary := Summary(reports, plain, width)
			checkWidths(t, "the summary", strings.Split(summary, "\n"), width)
			words := map[string]bool{}
			for word := range strings.FieldsSeq(summary) {
				words[strings.TrimRight(word, "±*!")] = true
			}
			for lane, report := range reports {
				for _, result := range report.Results {
					terse, _ := g.figure(&timing.Cell{Result: result}, lane, false)
					roomy, _ := g.figure(&timing.Cell{Result: result}, lane, true)
					if result.Rate > 0 && !words[terse] && !words[roomy] {
						t.Fatalf("at %d columns, %s of %v is missing:\n%s", width, terse, result.Case, summary)
					}
				}
			}
		}
	}
}

func TestSummaryExplainsOnlyWhatOccurs(t *testing.T) {
	reports := []timing.Report{lane("tuned", 1, byteRows[:1], usualSizes)}
	if summary := Summary(reports, plain, 80); strings.Count(summary, "\n") != 2 {
		t.Errorf("a clean row needs a heading and nothing more:\n%s", summary)
	}
	const why = "this reason is a good deal too long to stand beside its row in the table"
	for i := range reports[0].Results {
		blank(&reports[0].Results[i], timing.Unavailable, why)
	}
	if summary := Summary(reports, plain, 60); !strings.Contains(strings.Join(strings.Fields(summary), " "), "md2: "+why) {
		t.Errorf("the reason is not given whole:\n%s", summary)
	}
}

func TestNoWinnerIsNamedWithinTheNoise(t *testing.T) {
	reports := []timing.Report{lane("a", 1, byteRows[3:4], usualSizes), lane("b", 1.004, byteRows[3:4], usualSizes)}
	if summary := Summary(reports, plain, 120); strings.Contains(summary, "fast") || !strings.Contains(summary, "b is level with a") {
		t.Errorf("a tie is not called one:\n%s", summary)
	}
}

func TestEveryGlyphHasAStandInForASCII(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	ascii := themes.Default().For(nil)
	for name, open := range scenes() {
		full, reduced := []rune(open(window{200, 50}, plain).View()), open(window{200, 50}, ascii).View()
		if strings.ContainsFunc(reduced, func(char rune) bool { return char > unicode.MaxASCII }) {
			t.Fatalf("%s is not in ASCII:\n%s", name, reduced)
		}
		if len(full) != len(reduced) {
			continue // wide characters, which no stand-in could do for
		}
		for i, char := range full {
			if reduced[i] == '?' && char != '?' && char != '±' {
				t.Fatalf("%s: %q has no stand-in", name, char)
			}
		}
	}
}

// BenchmarkFrame draws a large window in colour. A cell changes at every poll, which is the worst case.
func BenchmarkFrame(b *testing.B) {
	moments := []timing.Progress{midway(wholeRun(), 130), midway(wholeRun(), 131)}
	run := &fakeRun{progress: moments[0]}
	var model tea.Model = NewLive(window{200, 50}, themes.Default(), run, describe)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		run.progress = moments[i%2]
		model.Update(poll{})
		model.View()
	}
}
