package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sslspeed/timing"
)

// barChart is one column of the table: a group for each algorithm, with a bar for each lane.
type barChart struct {
	Title, Scale string
	Groups       []barGroup
}

type barGroup struct {
	Name string
	Bars []bar
}

type bar struct {
	Lane                 int
	Length               float64 // as a fraction of the longest
	Text, Ratio, Outcome string

	rate float64
}

// mostGroups keeps a chart to a height at which it can still be taken in.
const mostGroups = 48

// barCharts returns a chart of the byte rows at one size, and one for each public-key operation.
func barCharts(table timing.Table) (bytes, keys []barChart) {
	for _, section := range table.Sections {
		if section.Shape() == timing.Sized {
			column := fullestColumn(section)
			chart := barChart{Title: "Throughput on messages of " + section.Columns[column].Name()}
			chart.addGroups(section, column)
			bytes = append(bytes, chart)
			continue
		}
		for column, c := range section.Columns {
			title := fmt.Sprintf("Operations per second: %s", c.Name())
			i := slices.IndexFunc(keys, func(chart barChart) bool { return chart.Title == title })
			if i < 0 {
				i, keys = len(keys), append(keys, barChart{Title: title})
			}
			keys[i].addGroups(section, column)
		}
	}
	// A bar with none beside it compares nothing. If all are such, they can still be ranked.
	comparing := slices.ContainsFunc(slices.Concat(bytes, keys), func(c barChart) bool { return slices.ContainsFunc(c.Groups, barGroup.contested) })
	return scaled(bytes, comparing), scaled(keys, comparing)
}

func (g barGroup) contested() bool { return len(g.Bars) > 1 }

// lone reports whether the chart has a single bar, whose length can tell nothing.
func (c barChart) lone() bool { return len(c.Groups) == 1 && !c.Groups[0].contested() }

// fullestColumn finds the largest size among those that have the most figures.
func fullestColumn(section timing.Section) int {
	best, most := 0, 0
	for column := range section.Columns {
		figures := 0
		for _, row := range section.Rows {
			for _, cells := range row.Cells {
				if cells[column].Rate > 0 {
					figures++
				}
			}
		}
		if figures >= most {
			best, most = column, figures
		}
	}
	return best
}

func (c *barChart) addGroups(section timing.Section, column int) {
	for _, row := range section.Rows {
		group := barGroup{Name: row.Name()}
		for lane, cells := range row.Cells {
			if cell := cells[column]; cell.Rate > 0 {
				b := bar{Lane: lane, Text: section.Shape().Rate(cell.Rate), rate: cell.Rate}
				b.Ratio, b.Outcome = ratioText(cell)
				group.Bars = append(group.Bars, b)
			}
		}
		if len(group.Bars) > 0 {
			c.Groups = append(c.Groups, group)
		}
	}
}

// scaled gives the bars their lengths. One run is a ranking on one scale. In a comparison each
// algorithm has its own, or the slow ones would show nothing.
func scaled(charts []barChart, comparing bool) []barChart {
	for i := range charts {
		c := &charts[i]
		if comparing {
			c.Groups = slices.DeleteFunc(c.Groups, func(g barGroup) bool { return !g.contested() })
		} else {
			slices.SortStableFunc(c.Groups, func(a, b barGroup) int { return cmp.Compare(b.longest(), a.longest()) })
		}
		if comparing && len(c.Groups) > 1 {
			c.Scale = "Each algorithm has its own scale. "
		}
		if len(c.Groups) > mostGroups {
			c.Scale += fmt.Sprintf("The first %d of %d are shown.", mostGroups, len(c.Groups))
			c.Groups = c.Groups[:mostGroups]
		}
		for _, group := range c.Groups {
			longest := c.Groups[0].longest()
			if comparing {
				longest = group.longest()
			}
			for j := range group.Bars {
				group.Bars[j].Length = group.Bars[j].rate / longest
			}
		}
	}
	return slices.DeleteFunc(charts, func(c barChart) bool { return len(c.Groups) == 0 })
}

func (g barGroup) longest() float64 {
	return slices.MaxFunc(g.Bars, func(a, b bar) int { return cmp.Compare(a.rate, b.rate) }).rate
}

// curve is one algorithm's rate against the size of the message, from zero up to its peak.
type curve struct {
	Name, Peak, From, To string
	Width, Height        int
	Lines                []curveLine
}

type curveLine struct {
	Lane   int
	Points string
}

const curveWidth, curveHeight = 160, 56

func curves(table timing.Table) []curve {
	section := table.Sections[0]
	if section.Shape() != timing.Sized || len(section.Columns) < 3 {
		return nil
	}
	first, last := section.Columns[0].Bytes, section.Columns[len(section.Columns)-1].Bytes
	var all []curve
	for _, row := range section.Rows {
		_, peak := extent(row)
		c := curve{Name: row.Name(), From: fmt.Sprint(first), To: timing.Column{Bytes: last}.Name(), Width: curveWidth, Height: curveHeight}
		for lane, cells := range row.Cells {
			var points []string
			for _, cell := range cells {
				if cell.Rate > 0 {
					x := logFraction(float64(cell.Bytes), float64(first), float64(last))
					points = append(points, fmt.Sprintf("%.1f,%.1f", curveWidth*x, curveHeight*(1-cell.Rate/peak)))
				}
			}
			if len(points) > 1 {
				c.Lines = append(c.Lines, curveLine{lane, strings.Join(points, " ")})
			}
		}
		if len(c.Lines) > 0 && len(all) < mostGroups {
			c.Peak = timing.Sized.Rate(peak)
			all = append(all, c)
		}
	}
	return all
}
