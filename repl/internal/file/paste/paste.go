// Package paste reads speed results as people save and post them: the tables, progress lines and -mr
// records of SSLeay, OpenSSL and LibreSSL, and our own text, Markdown and CSV.
//
// Mail programs, wikis and terminals rearrange lines, so the text is read as a stream of words. The
// lexer undoes markup, the parser gathers each run's evidence in a draft, and the draft becomes a
// report. Whatever is in doubt is left out with a reason: a missing number beats a wrong one.
package paste

import (
	"cmp"
	"fmt"
	"slices"

	"sslspeed/timing"
)

// Omission is something that looked like a result and was left out. Lines count from 1.
type Omission struct {
	Line   int
	Reason string
}

// Bounds on what Read returns. timing.Pivot makes a cell for every run, row and column.
const (
	maxRuns      = 200
	maxColumns   = 64 + 8 // every size that a run can have, and the public-key operations
	maxCells     = 250_000
	maxOmissions = 100
	maxUnlisted  = 10_000
	maxBytes     = 1<<31 - 1 // of one message

	maxLabel = 64 // characters, as for the rest
	maxFact  = 200
	maxFlags = 4000
)

// Read returns the runs in a file, in order, and what it left out.
func Read(data []byte) (runs []timing.Report, omitted []Omission) {
	text := Decode(data)
	h := &harvest{rows: map[timing.Case]bool{}, columns: map[timing.Column]bool{}, cases: map[runCase]bool{}}
	if !readCSV(text, h) && !readMarkdown(text, h) {
		readText(text, h)
	}
	slices.SortStableFunc(h.omitted, func(a, b Omission) int { return cmp.Compare(a.Line, b.Line) })
	if h.unlisted > 0 {
		h.omitted = append(h.omitted, Omission{h.firstUnlisted, fmt.Sprintf("%d more omissions are not listed", h.unlisted)})
	}
	if h.full() {
		h.omitted = append(h.omitted, h.cut)
	}
	if len(h.runs) <= h.unread {
		return nil, h.omitted
	}
	return h.runs, h.omitted
}

// harvest collects runs and omissions, within the bounds.
type harvest struct {
	runs    []timing.Report
	rows    map[timing.Case]bool
	columns map[timing.Column]bool
	echoed  bool             // the last run has had its progress lines after it
	unread  int              // the runs that only hold a place
	cases   map[runCase]bool // of the runs that are filled cell by cell

	omitted                 []Omission
	unlisted, firstUnlisted int
	cut                     Omission // where reading stopped, and why
}

func (h *harvest) omit(line int, format string, args ...any) {
	if len(h.omitted) < maxOmissions {
		h.omitted = append(h.omitted, Omission{line, fmt.Sprintf(format, args...)})
		return
	}
	h.unlisted++
	h.firstUnlisted = cmp.Or(h.firstUnlisted, line)
	if h.unlisted == maxUnlisted {
		h.stop(line, "lines that cannot be read")
	}
}

func (h *harvest) full() bool { return h.cut.Line > 0 }

func (h *harvest) stop(line int, tooMany string) {
	if !h.full() {
		h.cut = Omission{line, "the rest of the file is left out: too many " + tooMany + "; split the file"}
	}
}

// fits makes room for a case in the given run, counted from 1, or stops the reading at that line.
func (h *harvest) fits(run int, c timing.Case, line int) bool {
	if h.full() {
		return false
	}
	if c.Bytes == 0 {
		h.rows[timing.Case{Algorithm: c.Algorithm}] = true
		h.columns[timing.Column{Operation: c.Operation}] = true
	} else {
		h.rows[timing.Case{Algorithm: c.Algorithm, Operation: c.Operation}] = true
		h.columns[timing.Column{Bytes: c.Bytes}] = true
	}
	switch {
	case run > maxRuns:
		h.stop(line, fmt.Sprintf("runs (over %d)", maxRuns))
	case len(h.columns) > maxColumns:
		h.stop(line, "sizes")
	case max(run, len(h.runs))*len(h.rows)*len(h.columns) > maxCells:
		h.stop(line, "rows")
	}
	return !h.full()
}

type runCase struct {
	run int
	timing.Case
}

// addCell adds a result to the run that a sheet or a table knows by key, which it begins if need be.
// It returns the run, or nil if the result was left out.
func (h *harvest) addCell(runs map[string]int, key, source string, result timing.Result, line int) *timing.Report {
	run, begun := runs[key]
	if !begun {
		run = len(h.runs)
	}
	if h.cases[runCase{run, result.Case}] {
		h.omit(line, "%s: the run has this cell already", result.Algorithm)
		return nil
	}
	if !h.fits(run+1, result.Case, line) {
		return nil
	}
	if !begun {
		runs[key] = run
		h.runs = append(h.runs, timing.Report{Source: cmp.Or(source, unnamed), Origin: timing.Pasted})
	}
	h.cases[runCase{run, result.Case}] = true
	h.runs[run].Results = append(h.runs[run].Results, result)
	return &h.runs[run]
}

// unnamed is the Source of a run whose text does not say what it is of.
const unnamed = "pasted"

// noFigure is a cell that the text has, but without a usable number.
func noFigure(result timing.Result, why string) timing.Result {
	result.Status, result.Rate, result.Note = timing.Unavailable, 0, why
	return result
}
