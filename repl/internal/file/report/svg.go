package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/timing"
)

// The picture's measures, in pixels. SVG cannot measure text, so letterWidth is a generous average.
const (
	pictureWidth = 800
	margin       = 28
	letterWidth  = 7.2
	lineHeight   = 19
	labelGap     = 10
	longestName  = 28 // characters
)

// picture is the chart laid out from top to bottom.
type picture struct {
	Title, Description string
	Width, Height      int
	Texts              []pictureText
	Boxes              []pictureBox
}

type pictureText struct {
	X, Y           int
	Class, Text    string
	Ratio, Outcome string
}

type pictureBox struct {
	X, Y, Width, Height, Lane int
}

// SVG writes the reports as a bar chart that follows the reader's light or dark theme.
func SVG(w io.Writer, reports []timing.Report) error {
	d, err := newDocument(reports)
	if err != nil {
		return err
	}
	p := &picture{Title: plain(d.Title), Description: plain(strings.Join(slices.Concat(d.Verdicts, d.Whose), " ")), Width: pictureWidth, Height: margin}
	p.paragraph("title", d.Title, 1.6)
	p.Height += 4
	for _, verdict := range d.Verdicts {
		p.paragraph("", verdict, 1)
	}
	charts, contested, notes := slices.Concat(barCharts(d.table)), d.Comparing(), d.Warnings
	if d.Ranking != nil {
		charts, contested, notes = []barChart{rankChart(d.Ranking)}, false, slices.Concat(d.Ranking.Notes, notes)
	}
	if contested {
		p.legend(d.Lanes)
	}
	if telling := slices.DeleteFunc(slices.Clone(charts), barChart.lone); len(telling) > 0 {
		charts = telling
	}
	left, right := barSpan(charts)
	for i, chart := range charts {
		if i > 0 && chart.Scale == charts[i-1].Scale {
			chart.Scale = ""
		}
		p.chart(chart, left, right, contested)
	}
	p.Height += lineHeight / 2
	for _, text := range slices.Concat(notes, d.Whose, []string{colophon(d)}) {
		p.paragraph("small", text, 0.86)
	}
	p.Height += margin - lineHeight/4
	return templates().ExecuteTemplate(w, "chart.svg", p)
}

// colophon is the little of the facts that a picture has room for.
func colophon(d document) string {
	text := "Chart by sslspeed."
	for _, f := range slices.Backward(d.Facts) {
		if f.Shared() && slices.Contains([]string{"Started", "Processor", "System", "Method", "Clock", "Workers"}, f.Topic) {
			text = fmt.Sprintf("%s: %s. %s", f.Topic, f.Values[0], text)
		}
	}
	if d.Comparing() && d.Ranking == nil {
		text = fmt.Sprintf("Ratios are to %s; ≈ is within the noise. %s", d.Lanes[0], text)
	}
	return text
}

func textWidth(text string) int { return int(letterWidth * float64(ansi.StringWidth(text))) }

// paragraph wraps text whose letters are scale times the usual size.
func (p *picture) paragraph(class, text string, scale float64) {
	letters := int((pictureWidth - 2*margin) / (letterWidth * scale) * 1.08) // prose is narrower than labels
	for line := range strings.SplitSeq(ansi.Wrap(plain(text), letters, ""), "\n") {
		p.Height += int(lineHeight * scale)
		p.Texts = append(p.Texts, pictureText{X: margin, Y: p.Height - int(6*scale), Class: class, Text: line})
	}
}

func (p *picture) legend(lanes []string) {
	const swatch = 12
	x := pictureWidth
	p.Height += lineHeight / 2
	for lane, name := range lanes {
		name = clean.Line(name, 2*longestName)
		width := swatch + textWidth(name) + 2*labelGap
		if x+width > pictureWidth-margin {
			x, p.Height = margin, p.Height+lineHeight
		}
		p.Boxes = append(p.Boxes, pictureBox{x, p.Height - swatch - 3, swatch, swatch, lane})
		p.Texts = append(p.Texts, pictureText{X: x + swatch + 6, Y: p.Height - 5, Text: name})
		x += width
	}
}

// barSpan finds where bars start and how far they may reach, to leave room for the names and figures.
func barSpan(charts []barChart) (left, right int) {
	for _, chart := range charts {
		for _, group := range chart.Groups {
			left = max(left, textWidth(clean.Line(group.Name, longestName)))
			for _, b := range group.Bars {
				right = max(right, textWidth(b.Text+" "+b.Ratio))
			}
		}
	}
	return margin + left + labelGap, max(pictureWidth-margin-right-labelGap, pictureWidth*3/4)
}

func (p *picture) chart(chart barChart, left, right int, comparing bool) {
	thickness, pitch, gap := 14, 20, 0
	if comparing {
		thickness, pitch, gap = 12, 15, 8
	}
	p.Height += lineHeight
	p.paragraph("heading", chart.Title, 1.1)
	if chart.Scale != "" {
		p.paragraph("small", chart.Scale, 0.86)
	}
	p.Height += 6
	for _, group := range chart.Groups {
		baseline := p.Height + thickness/2 + 4
		p.Texts = append(p.Texts, pictureText{X: left - labelGap, Y: baseline, Class: "name", Text: clean.Line(group.Name, longestName)})
		for _, b := range group.Bars {
			length := max(int(b.Length*float64(right-left)), 1)
			p.Boxes = append(p.Boxes, pictureBox{left, p.Height, length, thickness, b.Lane})
			p.Texts = append(p.Texts, pictureText{left + length + 6, baseline, "figure", b.Text, b.Ratio, b.Outcome})
			p.Height, baseline = p.Height+pitch, baseline+pitch
		}
		p.Height += gap
	}
}
