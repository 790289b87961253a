package compare

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
)

// textColumn is two lines of heading, and then a cell for each entry.
type textColumn struct {
	cells []string
	left  bool // aligned
}

const columnGap = "  "

func (c textColumn) width() (width int) {
	for _, cell := range c.cells {
		width = max(width, ansi.StringWidth(cell))
	}
	return width
}

func (r *Ranking) column(name, unit string, left bool, cell func(RankEntry) string) textColumn {
	cells := []string{name, unit}
	for _, entry := range r.Entries {
		cells = append(cells, cell(entry))
	}
	return textColumn{cells, left}
}

// WriteText writes the table with as many columns as fit the width.
func (r *Ranking) WriteText(w io.Writer, theme themes.Theme, width int) {
	const leastMachine = 16
	columns := []textColumn{
		r.column("", "", false, func(e RankEntry) string { return hanging(e.Place, "=") }),
		r.column("", "run", true, func(e RankEntry) string { return shortened(e.Name, max(width*3/10, 8)) }),
		r.column("", "overall ", false, func(e RankEntry) string { return hanging(e.Overall, otherWorkMark) }),
	}
	room := width + len(columnGap)
	for _, c := range columns {
		room -= c.width() + len(columnGap)
	}
	shown := &Ranking{Entries: make([]RankEntry, len(r.Entries))}
	for i, entry := range r.Entries {
		shown.Entries[i] = RankEntry{Place: entry.Place, Overall: entry.Overall}
	}
	for i, head := range r.Columns {
		c := r.column(head.Name, head.Unit, false, func(e RankEntry) string { return e.Figures[i] })
		if c.width()+len(columnGap) > room {
			continue
		}
		columns, room = append(columns, c), room-c.width()-len(columnGap)
		for j, entry := range r.Entries {
			shown.Entries[j].Figures = append(shown.Entries[j].Figures, entry.Figures[i])
		}
	}
	if room >= leastMachine && slices.ContainsFunc(r.Entries, func(e RankEntry) bool { return e.Machine != "" }) {
		columns = append(columns, r.column("", "machine", true, func(e RankEntry) string { return ansi.Truncate(e.Machine, room-len(columnGap), "…") }))
	}
	writeColumns(w, theme, columns)
	if legend := shown.Legend(); legend != "" {
		fmt.Fprintln(w, theme.Paint(themes.Muted, strings.TrimSpace(words.Wrap("", legend, width))))
	}
}

func writeColumns(w io.Writer, theme themes.Theme, columns []textColumn) {
	const headingLines = 2
	lines := make([]string, len(columns[0].cells))
	for _, c := range columns {
		width := c.width()
		for i, cell := range c.cells {
			padding := strings.Repeat(" ", width-ansi.StringWidth(cell))
			if c.left {
				lines[i] += cell + padding + columnGap
			} else {
				lines[i] += padding + cell + columnGap
			}
		}
	}
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		if i < headingLines {
			line = theme.Paint(themes.Strong, line)
		}
		fmt.Fprintln(w, line)
	}
}

// hanging leaves room for a mark after a figure that has none, so that the digits line up.
func hanging(figure, mark string) string {
	if strings.HasSuffix(figure, mark) {
		return figure
	}
	return figure + " "
}

// shortened cuts a name in its middle, since the names of many machines often differ only at their ends.
func shortened(name string, width int) string {
	excess := ansi.StringWidth(name) - width
	if excess <= 0 {
		return name
	}
	head := width / 2
	return ansi.Truncate(name, head, "") + "…" + ansi.TruncateLeft(name, head+excess+1, "")
}
