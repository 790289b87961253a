package view

import (
	"strconv"
	"strings"

	"sslspeed/themes"
	"sslspeed/timing"
	"sslspeed/tui/internal/canvas"
)

const leastChart = 8 // lines

// drawChart draws the cursor's row as columns from zero, with the lanes side by side at each size.
func (b *board) drawChart(a canvas.Area) {
	section, row := b.selected()
	if row == nil {
		return
	}
	panel := a.Box(row.Label)
	unit := b.grid.unit.Name(section.Shape())
	if section.Shape() != timing.Sized {
		panel.Remark(themes.Muted, unit)
	} else {
		panel.Remark(themes.Muted, unit+" by size")
	}
	top := 0.0
	for lane, cells := range row.Cells {
		for i := range cells {
			top = max(top, b.grid.value(&cells[i], lane))
		}
		if b.grid.race() {
			panel.Bottom.Write(themes.Lane(lane), " "+b.grid.laneLabel(lane)+" ")
		}
	}

	plot := panel.Inside.Inset(1)
	axis := plot.CutBottom(1)
	lanes, space := len(row.Cells), min(len(row.Cells)-1, 1)
	groups := min(len(section.Columns), max(plot.Width/(lanes+space), 1))
	first := max(b.columnIn(section)+1-groups, 0)
	groupWidth := min(plot.Width/groups, 12*lanes+6)
	barWidth := max((groupWidth-max(groupWidth/5, 1))/lanes, 1)
	labelled := barWidth > b.grid.widest(section) || lanes == 1 && groupWidth > 6
	if !labelled && top > 0 {
		panel.Bottom.TextRight(themes.Muted, " tallest "+b.grid.unit.Figure(top, section.Shape(), false)+" ")
	}
	free := 0 // where the axis has room for its next name
	for group := range groups {
		column := first + group
		left := (plot.Width-groups*groupWidth)/2 + group*groupWidth + (groupWidth-lanes*barWidth)/2
		for lane, cells := range row.Cells {
			b.grid.drawColumn(plot, left+lane*barWidth, barWidth, &cells[column], lane, top, labelled)
		}
		name, role := columnName(section.Columns[column]), themes.Muted
		if groupWidth <= canvas.Width(name) {
			name = strings.NewReplacer(" KiB", "K", " MiB", "M", " B", "").Replace(name)
		}
		if column == b.columnIn(section) {
			role = themes.Accent
		}
		if x := max(left+(lanes*barWidth-canvas.Width(name))/2, 0); x >= free && x+canvas.Width(name) <= axis.Width {
			axis.Part(x, 0, axis.Width, 1).Text(role, name)
			free = x + canvas.Width(name) + 1
		}
	}
}

func (g *grid) drawColumn(plot canvas.Area, left, width int, cell *timing.Cell, lane int, top float64, labelled bool) {
	centred := func(y int, role themes.Role, text string) {
		plot.Part(left+(width-canvas.Width(text))/2, y, canvas.Width(text), 1).Text(role, text)
	}
	ink := canvas.Solid(g.shade(cell))
	floor := plot.Height
	if g.race() {
		floor--
		ink = canvas.Solid(themes.Lane(lane))
		if width > 3 {
			width--
		}
		if number := strconv.Itoa(lane + 1); len(number) <= width {
			centred(floor, themes.Lane(lane), number)
		}
	}
	taken := plot.Part(left, 1, width, floor-1).Column(g.value(cell, lane)/top, ink)
	if figure, m := g.figure(cell, lane, false); figure == "" && canvas.Width(marks[m].sign) <= width {
		centred(floor-1, marks[m].role, marks[m].sign)
	} else if labelled {
		centred(floor-1-taken, themes.Plain, figure)
	}
}
