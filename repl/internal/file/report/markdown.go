package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"sslspeed/repl/internal/answer/summary"
	"sslspeed/repl/internal/file/annotation"
	"sslspeed/timing"
)

// Markdown writes the reports in GitHub's flavour of it. ReadMarkdown reads the result back.
func Markdown(w io.Writer, reports []timing.Report) error {
	d, err := newDocument(reports)
	if err != nil {
		return err
	}
	var m markdown
	m.paragraph("### " + escape(d.Title))
	for _, verdict := range d.Verdicts {
		m.paragraph("**" + escape(verdict) + "**")
	}
	if d.Ranking != nil {
		m.ranking(d.Ranking)
	}
	for _, cause := range d.Causes {
		m.paragraph(escape(cause))
	}
	m.paragraph(escape(strings.Join(d.Whose, " ")))
	m.summary(d.Summary)
	for _, warning := range d.Cautions() {
		m.paragraph("> **Read with care.** " + escape(warning))
	}
	if d.Advice != "" {
		m.preformatted(annotation.MarkAdvice(d.Advice))
	}
	if d.Ranking != nil {
		m.paragraph("<details><summary>Every figure</summary>")
	}
	for _, g := range d.Grids {
		m.grid(g, d)
	}
	m.bullets(slices.Concat(d.Notes, d.Unmatched))
	if d.Ranking != nil {
		m.paragraph("</details>")
	}
	if len(d.Differences) > 0 {
		differences := make([]fact, len(d.Differences))
		for i, difference := range d.Differences {
			differences[i] = fact(difference)
		}
		m.facts("What differs", d.Lanes, differences)
	}
	if len(d.Cycles) > 0 {
		m.paragraph("<details><summary>Cycles on a free core</summary>")
		for _, g := range d.Cycles {
			m.grid(g, d)
		}
		m.paragraph("</details>")
	}
	m.paragraph("<details><summary>Machine and method</summary>")
	m.facts(factsCorner, d.Lanes, slices.Concat(d.Facts, annotationFacts(reports)))
	for _, text := range d.Method {
		m.paragraph(escape(text))
	}
	m.paragraph("</details>")
	m.WriteString("<sub>Report by sslspeed, which is not OpenSSL.</sub>\n")
	_, err = io.WriteString(w, m.String())
	return err
}

type markdown struct{ strings.Builder }

func (m *markdown) paragraph(text string) { m.WriteString(text + "\n\n") }

func (m *markdown) preformatted(lines string) {
	fence := "```"
	for strings.Contains(lines, fence) {
		fence += "`"
	}
	m.paragraph(fence + "\n" + lines + fence)
}

func (m *markdown) bullets(sentences []string) {
	for _, sentence := range sentences {
		m.WriteString("- " + escape(sentence) + "\n")
	}
	if len(sentences) > 0 {
		m.WriteString("\n")
	}
}

func (m *markdown) row(cells ...string) { fmt.Fprintf(m, "| %s |\n", strings.Join(cells, " | ")) }

// header begins a table whose first few columns are text, and the rest figures.
func (m *markdown) header(texts int, names ...string) {
	m.row(escapeAll(names)...)
	m.WriteString("|" + strings.Repeat(":--|", texts) + strings.Repeat("--:|", len(names)-texts) + "\n")
}

func (m *markdown) summary(s summary.Summary) {
	if len(s.Figures) == 0 {
		return
	}
	line := func(name, rate, share, meaning string) {
		if s.Installed == "" {
			m.row(name, rate, meaning)
		} else {
			m.row(name, rate, share, meaning)
		}
	}
	line(escape(s.Scope), escape(s.Source), escape(s.Installed), "")
	line(":--", "--:", "--:", ":--")
	for _, f := range s.Figures {
		line(f.Name, "**"+escape(f.Rate)+"** "+f.Unit, escape(f.ShareText()), escape(f.Meaning))
	}
	m.WriteString("\n")
	var remarks string
	for _, r := range s.Remarks {
		remarks += fmt.Sprintf("- **%s.** %s\n", r.Topic, escape(r.Text))
	}
	if s.Next.Command != "" {
		remarks += fmt.Sprintf("- **Next.** `sslspeed %s` %s.\n", s.Next.Command, s.Next.Does)
	}
	if remarks != "" {
		m.WriteString(remarks + "\n")
	}
}

func (m *markdown) grid(g grid, d document) {
	names := []string{g.Unit}
	if d.Comparing() {
		names = append(names, "run")
	}
	m.header(len(names), append(names, g.Columns...)...)
	for _, row := range g.Rows {
		for _, line := range row.Lines {
			cells := []string{escape(row.Name)}
			if d.Comparing() {
				cells = append(cells, escape(d.Lanes[line.Lane]))
			}
			for _, c := range line.Cells {
				switch {
				case c.Outcome != "":
					c.Text += " (**" + c.Ratio + "**)"
				case c.Ratio != "":
					c.Text += " (" + c.Ratio + ")"
				}
				cells = append(cells, c.Text)
			}
			m.row(cells...)
		}
	}
	m.WriteString("\n")
}

func (m *markdown) facts(corner string, lanes []string, facts []fact) {
	m.header(1+len(lanes), append([]string{corner}, lanes...)...)
	for _, f := range facts {
		m.row(append([]string{f.Topic}, escapeAll(f.Values)...)...)
	}
	m.WriteString("\n")
}

var (
	// A backslash does not keep GitHub from making a mention, a reference or a link. A zero-width space does.
	markup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "#", `\#&#8203;`, "://", ":&#8203;//", "www.", "www&#8203;.",
	)
	// listMarker would begin a list if it stood at the start of a line.
	listMarker = regexp.MustCompile(`^(?:([-+])|(\d+)([.)]))( |$)`)
)

// escape makes text read as itself, in a paragraph or in a cell.
func escape(text string) string {
	return listMarker.ReplaceAllString(markup.Replace(plain(text)), `$2\$1$3$4`)
}

func escapeAll(texts []string) []string {
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = escape(text)
	}
	return escaped
}

// EscapeMarkdown is escape, for other writers of Markdown.
func EscapeMarkdown(text string) string { return escape(text) }
