package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sslspeed/repl/internal/answer/compare"
	"sslspeed/timing"
)

// The units of the tables. Package paste reads the Markdown back by them.
const (
	byteUnit = "MB/s"
	keyUnit  = "ops/s"
)

// unsteadyMark precedes a figure that should not be read closely, so that the digits still line up.
const unsteadyMark = "†"

// grid is one table of figures.
type grid struct {
	Unit    string
	Columns []string
	Rows    []gridRow
}

// gridRow is an algorithm, with a line for each lane that has it.
type gridRow struct {
	Name  string
	Lines []gridLine
}

type gridLine struct {
	Lane   int
	Kernel string
	Cells  []gridCell
}

type gridCell struct {
	Text    string  // the figure, or a word or dash in its place
	Ratio   string  // to the first lane
	Outcome string  // "faster" or "slower", where the ratio is beyond the noise
	Detail  string  // the spread, the ratio's interval and any note
	Shade   float64 // from 0 for the table's slowest to 1 for its fastest, by logarithm
}

func grids(table timing.Table) []grid {
	var all []grid
	for _, section := range table.Sections {
		g := grid{Unit: byteUnit}
		scale := 1e6
		if section.PublicKey() {
			g.Unit, scale = keyUnit, 1
		}
		for _, column := range section.Columns {
			if section.PublicKey() {
				g.Columns = append(g.Columns, string(column.Operation))
			} else {
				g.Columns = append(g.Columns, sizeName(column.Bytes))
			}
		}
		slowest, fastest := extent(section.Rows...)
		for _, row := range section.Rows {
			r := gridRow{Name: compare.RowName(row)}
			for lane, cells := range row.Cells {
				if !slices.ContainsFunc(cells, func(c timing.Cell) bool { return c.Status != "" }) {
					continue
				}
				line := gridLine{Lane: lane}
				for _, cell := range cells {
					c := newCell(cell, scale)
					if cell.Rate > 0 && fastest > slowest {
						c.Shade = logFraction(cell.Rate, slowest, fastest)
					}
					line.Kernel, line.Cells = cmp.Or(line.Kernel, cell.Kernel), append(line.Cells, c)
				}
				r.Lines = append(r.Lines, line)
			}
			g.Rows = append(g.Rows, r)
		}
		all = append(all, g)
	}
	return all
}

// extent returns the lowest and the highest figure in some rows. The highest is zero if there is none.
func extent(rows ...timing.Row) (slowest, fastest float64) {
	slowest = math.Inf(1)
	for _, row := range rows {
		for _, cell := range slices.Concat(row.Cells...) {
			if cell.Rate > 0 {
				slowest, fastest = min(slowest, cell.Rate), max(fastest, cell.Rate)
			}
		}
	}
	return slowest, fastest
}

// logFraction says how far a value lies from low to high on a logarithmic scale.
func logFraction(value, low, high float64) float64 { return math.Log(value/low) / math.Log(high/low) }

func unsteady(cell timing.Cell) bool { return cell.Noisy() || cell.Status == timing.Provisional }

func newCell(cell timing.Cell, scale float64) gridCell {
	c := gridCell{Text: "–", Detail: cell.Note}
	if cell.Rate <= 0 {
		if cell.Status == timing.Failed {
			c.Text = string(timing.Failed)
		}
		return c
	}
	if c.Text = significant(cell.Rate/scale, 4); unsteady(cell) {
		c.Text = unsteadyMark + c.Text
	}
	if r := cell.Ratio; r.Low > 0 {
		c.Detail = fmt.Sprintf("95%% interval %s to %s. %s", compare.Times(r.Low), compare.Times(r.High), c.Detail)
	}
	if cell.Spread > 0 {
		c.Detail = fmt.Sprintf("±%.1f%%. %s", 100*cell.Spread, c.Detail)
	}
	c.Detail = plain(c.Detail)
	c.Ratio, c.Outcome = ratioText(cell.Ratio)
	return c
}

// ratioText marks a ratio that is within the noise with "≈".
func ratioText(r timing.Ratio) (text, outcome string) {
	switch {
	case r.Value == 0:
		return "", ""
	case !r.Decided():
		return "≈" + compare.Times(r.Value), ""
	case r.Value > 1:
		return compare.Times(r.Value), "faster"
	}
	return compare.Times(r.Value), "slower"
}

// notes explains the marks that the tables use, and says why cells have no figure.
func notes(table timing.Table, names []string) []string {
	const mostReasons = 8
	var reasons grouping
	var marked, shared bool
	for _, section := range table.Sections {
		for _, row := range section.Rows {
			for lane, cells := range row.Cells {
				for _, cell := range cells {
					marked = marked || cell.Rate > 0 && unsteady(cell)
					shared = shared || cell.Shared && table.Lanes[lane].Origin == timing.Own
					if cell.Note == "" {
						continue
					}
					reasons.add(when(len(names) > 1, "in "+names[lane]+", ")+cell.Note, compare.RowName(row))
				}
			}
		}
	}
	var all []string
	if len(names) > 1 {
		all = append(all, fmt.Sprintf("Ratios are to %s, and higher is faster. ≈ marks one that is within the noise.", names[0]))
	}
	if marked {
		all = append(all, unsteadyMark+" Unsteady or unfinished: another run could differ by several percent.")
	}
	if shared {
		all = append(all, "Other programs shared the core, so that less than these rates was to be had at the time.")
	}
	sentences := reasons.sentences()
	if more := len(sentences) - mostReasons; more > 1 {
		sentences = append(sentences[:mostReasons], fmt.Sprintf("There are %d more notes, which the JSON export has.", more))
	}
	return append(all, sentences...)
}
