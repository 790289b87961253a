package summary

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
)

// Style is how a summary looks on a terminal.
type Style struct {
	Theme themes.Theme
	Width int
	Typed func(command string) string // quotes a command as the user would give it
}

const (
	gap        = "  "
	barWidth   = 6
	topicWidth = len("Acceleration") + len(gap)
)

// WriteText writes the summary for a terminal.
func (s Summary) WriteText(w io.Writer, style Style) {
	fmt.Fprint(w, "\n", s.heading(style), s.table(style), "\n")
	topic := func(role themes.Role, name string) string {
		return style.Theme.Paint(role, name) + strings.Repeat(" ", topicWidth-len(name))
	}
	for _, r := range s.Remarks {
		role := themes.Muted
		if r.Doubt {
			role = themes.Warning
		}
		fmt.Fprint(w, words.Wrap(topic(role, r.Topic), r.Text, style.Width))
	}
	if s.Next.Command != "" {
		command := style.Theme.Paint(themes.Accent, style.Typed(s.Next.Command))
		fmt.Fprint(w, words.Wrap(topic(themes.Muted, "Next"), command+" "+s.Next.Does+".", style.Width))
	}
}

// heading names the processor and the scope, on one line and before a rule if there is room.
func (s Summary) heading(style Style) string {
	paint, rule := style.Theme.Paint, "─"
	if style.Theme.ASCII() {
		rule = "-"
	}
	text := paint(themes.Muted, s.Scope)
	if s.Processor != "" {
		text = paint(themes.Strong, s.Processor) + gap + text
	}
	spare := style.Width - ansi.StringWidth(text) - 1
	if spare < 1 {
		return words.Wrap("", text, style.Width)
	}
	return text + " " + paint(themes.Faint, strings.Repeat(rule, spare)) + "\n"
}

// table leaves out the bars, and then the meanings, where the window is too narrow for them.
func (s Summary) table(style Style) string {
	var lines []string
	for _, with := range []extras{{bars: true, meanings: true}, {meanings: true}, {}} {
		lines = s.lines(style.Theme, with)
		if widest(lines) <= style.Width {
			break
		}
	}
	lines[0] = ansi.Truncate(lines[0], style.Width, "...") // a library may have a long name
	return strings.Join(lines, "\n") + "\n"
}

// extras are the parts of the table that it can do without.
type extras struct{ bars, meanings bool }

func (s Summary) lines(theme themes.Theme, with extras) []string {
	var rateWidth, shareWidth int
	for _, f := range s.Figures {
		rateWidth, shareWidth = max(rateWidth, len(f.Rate)), max(shareWidth, len(f.ShareText()))
	}
	// Each column starts with its heading.
	names, meanings := []string{""}, []string{""}
	rates, shares := []string{theme.Paint(themes.Muted, fmt.Sprintf("%*s", rateWidth+len(" GB/s"), s.Source))}, []string{theme.Paint(themes.Muted, s.Installed)}
	for _, f := range s.Figures {
		share := fmt.Sprintf("%*s", shareWidth, f.ShareText())
		if with.bars && f.Share.Value > 0 {
			share = bar(theme, f.Share.Value) + " " + share
		}
		names, shares = append(names, f.Name), append(shares, share)
		rates = append(rates, theme.Paint(themes.Accent, fmt.Sprintf("%*s", rateWidth, f.Rate))+" "+f.Unit)
		meanings = append(meanings, theme.Paint(themes.Muted, f.Meaning))
	}
	columns := [][]string{names, rates}
	if s.Installed != "" {
		columns = append(columns, shares)
	}
	if with.meanings {
		columns = append(columns, meanings)
	}
	return sideBySide(columns)
}

func sideBySide(columns [][]string) []string {
	lines := make([]string, len(columns[0]))
	for i := range lines {
		for _, column := range columns {
			lines[i] += column[i] + strings.Repeat(" ", widest(column)-ansi.StringWidth(column[i])) + gap
		}
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, ansi.StringWidth(text))
	}
	return width
}

// bar is full for a share of 1 or more.
func bar(theme themes.Theme, share float64) string {
	full, empty := "■", "·"
	if theme.ASCII() {
		full, empty = "#", "."
	}
	length := int(math.Round(barWidth * min(share, 1)))
	return theme.Paint(themes.Shade(min(share, 1)), strings.Repeat(full, length)) + theme.Paint(themes.Faint, strings.Repeat(empty, barWidth-length))
}
