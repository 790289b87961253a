package password

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/charmbracelet/x/ansi"

	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
	"sslspeed/timing"
)

// Advise sets out each lane's parameters, what they allow, and where they fall short.
func (b Budget) Advise(w io.Writer, findings []Finding, theme themes.Theme, width int) {
	paragraph := func(role themes.Role, text string) {
		for line := range strings.SplitSeq(ansi.Wordwrap(text, width, ""), "\n") {
			fmt.Fprintln(w, theme.Paint(role, line))
		}
	}
	for _, f := range findings {
		paragraph(themes.Accent, fmt.Sprintf("The strongest parameters for %s and %s, on %s", Duration(b.Target.Seconds()), size(b.Memory>>10), f.subject()))
		fmt.Fprintln(w)
		for i, line := range f.table() {
			if i == 0 {
				line = theme.Paint(themes.Strong, line)
			}
			fmt.Fprintln(w, line)
		}
		fmt.Fprintln(w)
		if warnings := b.warnings(f); len(warnings) > 0 {
			for _, warning := range warnings {
				paragraph(themes.Warning, warning)
			}
			fmt.Fprintln(w)
		}
	}
	paragraph(themes.Muted, closing(findings))
}

func (f Finding) subject() string {
	if f.Alone.Origin == timing.Own {
		return fmt.Sprintf("sslspeed's own kernels (%s)", f.Alone.Source)
	}
	return f.Alone.Source
}

func (f Finding) table() []string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "hash\tparameters\t%7s\t%8s\tlogins/s", "time", "memory")
	busyHeading := "on " + words.Count(f.Busy.Workers, "core")
	if f.Busy.Workers > 0 {
		fmt.Fprint(columns, "\t", busyHeading)
	}
	for _, c := range f.Choices {
		alone, memory := resultOf(f.Alone, c), "-"
		if alone.Rate == 0 {
			fmt.Fprintf(columns, "\n%s\tnot measured\t\t\t", c.ID())
			continue
		}
		if c.setting.size > 1 {
			memory = size(c.setting.size)
		}
		fmt.Fprintf(columns, "\n%s\t%s\t%7s\t%8s\t%8s", c.ID(), c.Cost(), Duration(1/alone.Rate), memory, figure(alone.Rate))
		if f.Busy.Workers > 0 {
			fmt.Fprintf(columns, "\t%*s", len(busyHeading), figure(resultOf(f.Busy, c).Rate))
		}
	}
	_ = columns.Flush() // a Builder does not fail
	lines := strings.Split(text.String(), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func (b Budget) warnings(f Finding) []string {
	var warnings []string
	for _, c := range f.Choices {
		rate := resultOf(f.Alone, c).Rate
		if rate == 0 {
			continue
		}
		if 1/rate > (1+tolerance)*b.Target.Seconds() {
			warnings = append(warnings, fmt.Sprintf("%s is well over the target: it has no lower cost, or the machine's load changed.", c.ID()))
		}
		if h := schemeOf(c.Algorithm); len(h.minimums) > 0 && !h.meetsMinimum(c.setting) {
			warnings = append(warnings, b.shortfall(h, c, 1/rate))
		}
	}
	if f.Busy.Workers > 0 && slices.ContainsFunc(f.Alone.Results, func(r timing.Result) bool { return r.Shared }) {
		warnings = append(warnings, fmt.Sprintf("Other programs were using the cores, so an idle machine would do more on %d.", f.Busy.Workers))
	}
	return warnings
}

// shortfall names the minimum that is nearest to the budget, and what it would take.
func (b Budget) shortfall(h scheme, c Choice, seconds float64) string {
	memory := b.Memory >> 10
	least := h.minimums[len(h.minimums)-1] // the one with the least memory
	if fitting := slices.DeleteFunc(slices.Clone(h.minimums), func(s setting) bool { return s.size > memory }); len(fitting) > 0 {
		least = slices.MinFunc(fitting, func(a, b setting) int { return cmp.Compare(a.work(), b.work()) })
	}
	needs := "about " + Duration(seconds*least.work()/c.setting.work())
	if least.size > memory {
		needs += " and " + size(least.size)
	}
	return fmt.Sprintf("%s is below OWASP's minimum of %s, which would take %s here.", c.ID(), h.cost(least), needs)
}

func closing(findings []Finding) string {
	text := "The time and the memory are those of one login, on one core. The hashes are in OWASP's order of preference."
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Alone.Origin == timing.Own }) {
		text += " Your software does not use sslspeed's kernels, and may be much slower: -lib measures your own library."
	}
	return text
}

func figure(rate float64) string {
	if rate == 0 {
		return "-"
	}
	return timing.Digits(rate, 3)
}

// Duration writes a positive time.
func Duration(seconds float64) string {
	if seconds < 1 {
		return timing.Digits(seconds*float64(time.Second/time.Millisecond), 2) + " ms"
	}
	return timing.Digits(seconds, 3) + " s"
}

func size(kibibytes int64) string {
	if kibibytes < 1<<10 {
		return fmt.Sprintf("%d KiB", kibibytes)
	}
	return timing.Digits(float64(kibibytes)/(1<<10), 2) + " MiB"
}
