// Package report writes results for other people to read: Markdown for a ticket, an HTML page that
// needs nothing else, and an SVG chart. All three draw one document, of a run or of a comparison.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sslspeed/repl/internal/answer/advice"
	"sslspeed/repl/internal/answer/compare"
	"sslspeed/repl/internal/answer/summary"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// document is a report before it has a format. Its strings are plain text, which each writer escapes.
type document struct {
	compare.Explanation
	Title   string
	Whose   []string        // whose code was measured
	Summary summary.Summary // without figures if the run has none
	Advice  string          // lines laid out for a fixed width, if the run is a protocol's
	Grids   []grid
	Cycles  []grid   // the same cells in cycles, if any run counted them
	Notes   []string // on marks and on cells without a figure
	Facts   []fact
	Method  []string
	Work    []fact // what one operation was, and in which rows

	table timing.Table
}

// Comparing reports whether there is more than one lane.
func (d document) Comparing() bool { return len(d.Lanes) > 1 }

// Cautions returns the warnings that the summary does not give.
func (d document) Cautions() []string { return d.Summary.Unsaid(d.Warnings) }

var errEmpty = errors.New("there are no results to report")

func newDocument(reports []timing.Report) (document, error) {
	table := timing.Pivot(reports)
	if len(table.Sections) == 0 {
		return document{}, errEmpty
	}
	d := document{Explanation: compare.ExplainRun(reports), Advice: advice.Text(reports), table: table}
	d.Title, d.Whose = title(reports, d.Lanes), whose(reports, d.Lanes)
	d.Summary, _ = summary.Of(reports)
	d.Grids, d.Notes = grids(table, rates), notes(table)
	if slices.ContainsFunc(reports, timing.Report.Witnessed) {
		d.Cycles = grids(table, cycles)
	}
	d.Facts, d.Method, d.Work = facts(reports), method(reports, d.Lanes), workFacts(table)
	return d, nil
}

func title(reports []timing.Report, names []string) string {
	const mostNames = 4
	switch first := reports[0]; {
	case len(advice.Stages(reports)) > 1:
		return "Choices for " + strings.ToUpper(advice.Of(reports).Name())
	case len(names) > mostNames:
		return fmt.Sprintf("%d runs compared", len(names))
	case len(names) > 1:
		return strings.Join(names, " vs ")
	case first.Facts.Processor != "":
		return "Cryptographic speed on " + first.Facts.ProcessorName()
	case first.Origin != timing.Own && first.Facts.Program != "":
		return "Cryptographic speed of " + first.Source
	}
	return "Cryptographic speed"
}

// origins says whose code a lane's figures are of.
var origins = map[timing.Origin]string{
	timing.Own:     "measured on sslspeed's own kernels, not on an installed OpenSSL",
	timing.Peer:    "measured by running that program's own speed command",
	timing.Library: "measured by calling that library",
	timing.Pasted:  "read from saved or pasted text, not measured here",
}

func origin(r timing.Report) string {
	if r.Origin == timing.Peer && len(r.Results) > 0 && advice.Owning([]timing.Case{r.Results[0].Case}) != nil {
		return "measured by running that program"
	}
	return cmp.Or(origins[r.Origin], origins[timing.Pasted])
}

func whose(reports []timing.Report, names []string) []string {
	var lanes grouping
	for i, r := range reports {
		lanes.add(origin(r), names[i])
	}
	if len(lanes.texts) == 1 {
		return []string{"Figures " + lanes.texts[0] + "."}
	}
	return lanes.sentences()
}

// grouping collects names under texts, both in the order in which they came.
type grouping struct {
	texts []string
	names map[string][]string
}

func (g *grouping) add(text, name string) {
	if g.names == nil {
		g.names = map[string][]string{}
	}
	if g.names[text] == nil {
		g.texts = append(g.texts, text)
	}
	if !slices.Contains(g.names[text], name) {
		g.names[text] = append(g.names[text], name)
	}
}

// sentences gives "names: text." for each text.
func (g *grouping) sentences() []string {
	var sentences []string
	for _, text := range g.texts {
		sentences = append(sentences, fmt.Sprintf("%s: %s.", words.List(g.names[text]), strings.TrimSuffix(text, ".")))
	}
	return sentences
}

// grouped writes a positive number with four significant digits or more, and commas between its thousands.
func grouped(value float64) string { return words.Thousands(timing.Digits(value, 4)) }

// plain makes sure of what the readers promise: one line, and no character that a format cannot hold.
func plain(text string) string { return clean.Line(text, math.MaxInt32) }
