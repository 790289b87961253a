package advice

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
	"sslspeed/timing"
)

// Advise ranks the protocol's choices: by the estimate, and then by the real programs, so that what
// matters most stays on the screen. The lines to paste come of the estimate only if there is nothing better.
func (p *Protocol) Advise(out io.Writer, reports []timing.Report, theme themes.Theme, width int) {
	w := page{out, theme, width}
	var real, estimates []timing.Report
	for _, report := range reports {
		if !p.isReal(report) {
			estimates = append(estimates, report)
		} else if slices.ContainsFunc(report.Results, func(r timing.Result) bool { return r.Rate > 0 }) {
			real = append(real, report)
		}
	}
	for i, report := range estimates {
		best := p.estimate(w, report)
		if len(real) == 0 {
			w.paragraph(themes.Warning, "No real program was timed, so this estimate is all that there is.")
			p.recommend(w, report, best)
		}
		if i+1 < len(estimates) || len(real) > 0 {
			fmt.Fprintln(w)
		}
	}
	if len(real) > 0 && p.real != nil {
		p.real(w, real)
	}
}

// Text is the advice that reports give, for a file, or empty if they are not a protocol's.
func Text(reports []timing.Report) string {
	const width = 79
	var text strings.Builder
	if p := Of(reports); p != nil {
		p.Advise(&text, reports, themes.Theme{}, width)
	}
	return ansi.Strip(text.String())
}

type page struct {
	io.Writer
	theme themes.Theme
	width int
}

func (w page) paragraph(role themes.Role, text string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(words.Wrap("", text, w.width), "\n"), "\n") {
		fmt.Fprintln(w, w.theme.Paint(role, line))
	}
}

func (w page) snippets(all []snippet) {
	for _, s := range all {
		fmt.Fprintln(w)
		w.paragraph(themes.Strong, s.caption+":")
		for _, line := range s.lines {
			fmt.Fprintln(w, w.theme.Paint(themes.Good, line))
		}
	}
}

func byCase(report timing.Report) map[timing.Case]timing.Result {
	results := map[timing.Case]timing.Result{}
	for _, result := range report.Results {
		results[result.Case] = result
	}
	return results
}

// estimate writes the rankings from primitives, and returns the first.
func (p *Protocol) estimate(w page, report timing.Report) []placing {
	results := byCase(report)
	w.paragraph(themes.Accent, fmt.Sprintf("Estimate for %s from primitives, a ceiling and not what a program gets: %s", strings.ToUpper(p.name), whose(report)))
	for _, r := range p.rankings {
		w.table(r, r.rank(results))
	}
	fmt.Fprintln(w)
	w.paragraph(themes.Muted, "This leaves out "+p.leavesOut+"."+caveats(report))
	return p.rankings[0].rank(results)
}

// recommend writes the lines to paste that come of an estimate.
func (p *Protocol) recommend(w page, report timing.Report, placings []placing) {
	var best []choice // those that were not measured come last, so that no line takes a choice away
	measured := 0
	for _, placing := range placings {
		best = append(best, placing.choice)
		if placing.rank > 0 {
			measured++
		}
	}
	switch {
	case placings[0].unequal:
		w.paragraph(themes.Warning, "This release times different work for different ciphers, so no order is recommended.")
	case measured < len(best) && (report.Stopped || measured < 2):
		w.paragraph(themes.Warning, "Too few of the ciphers were measured to recommend an order.")
	default:
		w.snippets(p.paste(best))
		if strings.Contains(best[0].name, "128") {
			fmt.Fprintln(w)
			w.paragraph(themes.Warning, "These lines put a 128-bit key first. Leave them out if your policy asks for 256 bits.")
		}
	}
}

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
		text += " Your software does not use these kernels: -lib libcrypto ranks your own library."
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
	if len(placings) > 0 && placings[0].unequal {
		w.paragraph(themes.Warning, "These rows did different work, so they are not ranked. -lib in place of -against gives them the same.")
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
