// Package report writes results for other people to read: Markdown for a ticket, an HTML page that
// needs nothing else, and an SVG chart. All three draw one document, of a run or of a comparison.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sslspeed/repl/internal/answer/compare"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// document is a report before it has a format. Its strings are plain text, which each writer escapes.
type document struct {
	compare.Explanation
	Title  string
	Whose  []string // whose code was measured
	Grids  []grid
	Notes  []string // on marks and on cells without a figure
	Facts  []fact
	Method []string
	Work   []fact // what one operation was, and in which rows

	table timing.Table
}

// Comparing reports whether there is more than one lane.
func (d document) Comparing() bool { return len(d.Lanes) > 1 }

var errEmpty = errors.New("there are no results to report")

func newDocument(reports []timing.Report) (document, error) {
	table := timing.Pivot(reports)
	if len(table.Sections) == 0 {
		return document{}, errEmpty
	}
	d := document{Explanation: compare.Explain(table), table: table}
	d.Title, d.Whose = title(reports, d.Lanes), whose(reports, d.Lanes)
	d.Grids, d.Notes = grids(table), notes(table, d.Lanes)
	d.Facts, d.Method, d.Work = facts(reports), method(reports, d.Lanes), work(table)
	return d, nil
}

func title(reports []timing.Report, names []string) string {
	const mostNames = 4
	switch first := reports[0]; {
	case len(names) > mostNames:
		return fmt.Sprintf("%d runs against %s", len(names)-1, names[0])
	case len(names) > 1:
		return strings.Join(names, " vs ")
	case first.Facts.Processor != "":
		return "Cryptographic speed on " + first.Facts.Processor
	case first.Origin != timing.Own && first.Facts.Program != "":
		return "Cryptographic speed of " + first.Source
	}
	return "Cryptographic speed"
}

// origins says whose code a lane's figures are of.
var origins = map[timing.Origin]string{
	timing.Own:    "measured on sslspeed's own kernels, not on an installed OpenSSL",
	timing.Peer:   "measured by running that program's own speed command",
	timing.Pasted: "read from saved or pasted text, not measured here",
}

func origin(r timing.Report) string { return cmp.Or(origins[r.Origin], origins[timing.Pasted]) }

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
		sentences = append(sentences, fmt.Sprintf("%s: %s.", compare.List(g.names[text]), strings.TrimSuffix(text, ".")))
	}
	return sentences
}

// significant writes a positive number with at least the given digits, however small it is.
func significant(value float64, digits int) string {
	// Rounding may carry into a new digit, as 99.996 does.
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	decimals := max(digits-1-int(math.Floor(math.Log10(rounded)+1e-9)), 0)
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	whole, _, _ := strings.Cut(text, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// withUnit writes a rate on its own, as beside a bar.
func withUnit(rate float64, publicKey bool) string {
	if publicKey {
		return significant(rate, 3) + "/s"
	}
	units := []string{"B/s", "kB/s", "MB/s", "GB/s", "TB/s"}
	for ; rate >= 999.5 && len(units) > 1; units = units[1:] {
		rate /= 1000
	}
	return significant(rate, 3) + " " + units[0]
}

func sizeName(bytes int) string {
	if bytes == 1 {
		return "1 byte"
	}
	return words.Count(bytes, "byte")
}

// plain makes sure of what the readers promise: one line, and no character that a format cannot hold.
func plain(text string) string { return clean.Line(text, math.MaxInt32) }
