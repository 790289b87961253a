package advice

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/work"
	"sslspeed/themes"
	"sslspeed/timing"
)

// Advise ranks the protocol's choices for each lane, and ends each with the lines to paste.
func (p *Protocol) Advise(w io.Writer, reports []timing.Report, theme themes.Theme, width int) {
	for i, report := range reports {
		if i > 0 {
			fmt.Fprintln(w)
		}
		p.adviseOn(page{w, theme, width}, report)
	}
}

type page struct {
	io.Writer
	theme themes.Theme
	width int
}

func (w page) paragraph(role themes.Role, text string) {
	for line := range strings.SplitSeq(ansi.Wordwrap(text, w.width, ""), "\n") {
		fmt.Fprintln(w, w.theme.Paint(role, line))
	}
}

func (p *Protocol) adviseOn(w page, report timing.Report) {
	results := map[timing.Case]timing.Result{}
	for _, result := range report.Results {
		results[result.Case] = result
	}
	w.paragraph(themes.Accent, fmt.Sprintf("Choices for %s, %s", strings.ToUpper(p.name), whose(report)))
	var best []choice // those that were not measured come last, so that no line takes a choice away
	measured := 0
	for i, r := range p.rankings {
		placings := r.rank(results)
		w.table(r, placings)
		if i > 0 {
			continue
		}
		for _, placing := range placings {
			best = append(best, placing.choice)
			if placing.rank > 0 {
				measured++
			}
		}
	}
	fmt.Fprintln(w)
	w.paragraph(themes.Muted, "This leaves out "+p.leavesOut+"."+caveats(report))
	switch {
	case measured < len(best) && (report.Stopped || measured < 2):
		w.paragraph(themes.Warning, "Too few of the ciphers were measured to recommend an order.")
	case p.smallPackets && unequalWork(report):
		w.paragraph(themes.Warning, "This release times different work for different ciphers, so no order is recommended.")
	default:
		for _, s := range p.paste(best) {
			fmt.Fprintln(w)
			w.paragraph(themes.Strong, s.caption+":")
			for _, line := range s.lines {
				fmt.Fprintln(w, w.theme.Paint(themes.Good, line))
			}
		}
	}
}

// unequalWork reports whether the rows depart from whole packets in more than one way.
func unequalWork(report timing.Report) bool {
	departing := slices.DeleteFunc(slices.Clone(report.Results), func(r timing.Result) bool { return !departs(r) })
	return slices.ContainsFunc(departing, func(r timing.Result) bool { return r.WorkCode != departing[0].WorkCode })
}

func departs(r timing.Result) bool { return r.WorkCode != "" && r.WorkCode != work.Usual(r.Case) }

func whose(report timing.Report) string {
	cores := "one core"
	if report.Workers > 1 {
		cores = fmt.Sprintf("%d workers", report.Workers)
	}
	if report.Origin == timing.Own {
		return fmt.Sprintf("on %s of this %s, measured on sslspeed's own kernels (%s)", cores, cmp.Or(report.Facts.Processor, "machine"), report.Source)
	}
	return fmt.Sprintf("on %s, measured on %s", cores, report.Source)
}

func caveats(report timing.Report) string {
	var text string
	if slices.ContainsFunc(report.Results, departs) {
		text += " This release cannot time whole AEAD packets as they are sent, so trust its small-packet figures least."
	}
	if report.Origin == timing.Own {
		text += " Your software does not use these kernels: -against openssl ranks your own library."
	}
	return text
}

func (w page) table(r ranking, placings []placing) {
	const nameWidth, cellWidth = 30, 14
	fmt.Fprintln(w)
	head := fmt.Sprintf("    %-*s", nameWidth, r.title)
	for _, column := range r.columns {
		head += fmt.Sprintf(" %*s", cellWidth-1, column)
	}
	fmt.Fprintln(w, w.theme.Paint(themes.Strong, head))
	for _, p := range placings {
		rank, role, tie := "", themes.Plain, ""
		if p.rank > 0 {
			rank = strconv.Itoa(p.rank)
		}
		if p.rank == 1 {
			role = themes.Good
		}
		if p.tied {
			tie = " tie"
		}
		line := fmt.Sprintf("%2s  %-*s", rank, nameWidth, p.name)
		for column, rate := range p.rates {
			line += fmt.Sprintf(" %*s", cellWidth-1, rateText(rate, p.work[column][0].Shape() == timing.Sized))
		}
		fmt.Fprintln(w, w.theme.Paint(role, line+tie))
	}
}

func rateText(r rate, bytes bool) string {
	switch {
	case r.value == 0:
		return "not measured"
	case bytes && r.value*8 < 1e7: // where Gbit/s would outgrow its column
		return timing.Digits(r.value*8/1e6, 3) + " Mbit/s"
	case bytes:
		return timing.Digits(r.value*8/1e9, 3) + " Gbit/s"
	}
	return timing.Digits(r.value, 3) + "/s"
}
