// Package compare puts a comparison into words: who is faster and where, what differs between the
// builds, and where a ratio does not mean what it seems to.
package compare

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"sslspeed/timing"
)

// Explanation is what a table of several lanes means. Each string is a sentence or two of plain text.
type Explanation struct {
	Lanes       []string // their names, all different
	Verdicts    []string // one for each lane after the first
	Differences []Difference
	Warnings    []string
	Unmatched   []string // the cells that a lane lacks and another has
}

// Difference is a fact in which the lanes differ, with its value in each.
type Difference struct {
	Topic  string
	Values []string
}

// Explain compares each lane with the first. For a single lane it only gives the name and its warnings.
func Explain(table timing.Table) Explanation {
	c := comparison{table, Names(table.Lanes)}
	e := Explanation{Lanes: c.names, Warnings: c.warnings()}
	for lane := 1; lane < len(table.Lanes); lane++ {
		e.Verdicts = append(e.Verdicts, c.verdict(lane))
	}
	if len(table.Lanes) > 1 {
		e.Differences, e.Unmatched = differences(table.Lanes), c.unmatched()
	}
	return e
}

// Names returns each lane's source, with its number where two have the same.
func Names(lanes []timing.Report) []string {
	uses := map[string]int{}
	for _, lane := range lanes {
		uses[lane.Source]++
	}
	names := make([]string, len(lanes))
	for i, lane := range lanes {
		if names[i] = lane.Source; uses[lane.Source] > 1 || lane.Source == "" {
			names[i] = fmt.Sprintf("%s (%d)", cmp.Or(lane.Source, "run"), i+1)
		}
	}
	return names
}

// Times writes a ratio with the digits that it deserves: "12×", "3.7×", "1.04×", "0.031×".
func Times(ratio float64) string {
	switch {
	case ratio >= 9.95:
		return fmt.Sprintf("%.0f×", ratio)
	case ratio >= 1.995:
		return fmt.Sprintf("%.1f×", ratio)
	case ratio >= 0.0995:
		return fmt.Sprintf("%.2f×", ratio)
	}
	return fmt.Sprintf("%.*f×", 1-int(math.Floor(math.Log10(ratio))), ratio)
}

// RowName is a row's label, which says so where the row decrypts.
func RowName(row timing.Row) string {
	if row.Operation == "decrypt" {
		return row.Label + " (decrypt)"
	}
	return row.Label
}

type comparison struct {
	timing.Table
	names []string
}

func (c comparison) rows() []timing.Row {
	var rows []timing.Row
	for _, section := range c.Sections {
		rows = append(rows, section.Rows...)
	}
	return rows
}

// longestList is how many names a sentence spells out.
const longestList = 6

// List joins names as prose does, and counts those past the first few.
func List(names []string) string {
	switch n := len(names); {
	case n == 1:
		return names[0]
	case n > longestList+1:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:longestList], ", "), n-longestList)
	default:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
}
