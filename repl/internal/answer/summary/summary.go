// Package summary sums a run up: the few figures that people come for, in the units that they think in,
// and what to make of them. It says only what the run measured.
package summary

import (
	"fmt"
	"slices"
	"strings"

	"sslspeed/repl/internal/answer/compare"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// Summary is one run in brief. Its strings are plain text, which each writer escapes.
type Summary struct {
	Processor string // empty where unknown
	Scope     string // "one core at 3.70 GHz, 16 KiB messages"
	Source    string // whose figures they are
	Installed string // the library that the shares are of; empty if there are none
	Figures   []Figure
	Remarks   []Remark
	Next      Advice
}

// Remark is a sentence or two on one topic.
type Remark struct {
	Topic, Text string
	Doubt       bool // it is a reason for care
}

// Advice is a command to type, and what it does. It is zero if there is none to give.
type Advice struct{ Command, Does string }

// Of sums up a run of one lane. It reports false for a comparison, and for a run with none of the headline rows.
func Of(reports []timing.Report) (Summary, bool) {
	if len(reports) != 1 {
		return Summary{}, false
	}
	report := reports[0]
	found := headlinesOf(report)
	if len(found) == 0 {
		return Summary{}, false
	}
	s := Summary{Processor: report.Facts.ProcessorName(), Scope: scope(report, found), Source: report.Source}
	if report.Origin == timing.Own {
		s.Source = "sslspeed"
	}
	for _, h := range found {
		figure := h.figure(report)
		if figure.Share.Value > 0 {
			s.Installed = report.Facts.Installed
		}
		s.Figures = append(s.Figures, figure)
	}
	hardware := acceleration(report, found)
	host, quiet := compare.Host(report)
	s.Remarks = slices.DeleteFunc([]Remark{s.standing(), hardware, {"Host", host, !quiet}}, func(r Remark) bool { return r.Text == "" })
	if report.Origin == timing.Own {
		s.Next = s.advise(hardware.Doubt)
	}
	return s, true
}

// Unsaid returns the warnings that the summary does not already give.
func (s Summary) Unsaid(warnings []string) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		return slices.ContainsFunc(s.Remarks, func(r Remark) bool { return r.Text == warning })
	})
}

func scope(report timing.Report, found []headline) string {
	var parts []string
	switch {
	case report.Workers > 1:
		parts = append(parts, fmt.Sprintf("%d workers together", report.Workers))
	case found[0].result.Has(timing.Summed):
		parts = append(parts, "several workers together")
	case report.Witnessed() && report.Facts.Hertz > 0:
		parts = append(parts, fmt.Sprintf("one core at %.2f GHz", report.Facts.Hertz/1e9))
	default:
		parts = append(parts, "one core")
	}
	switch size := found[0].result.Bytes; {
	case size == 0:
	case size%1024 == 0:
		parts = append(parts, fmt.Sprintf("%d KiB messages", size/1024))
	default:
		parts = append(parts, fmt.Sprintf("%d-byte messages", size))
	}
	return strings.Join(parts, ", ")
}

// acceleration says whether the rows that have instructions of their own ran on them.
func acceleration(report timing.Report, found []headline) Remark {
	// On other architectures Go's library may use instructions that are not among our features.
	if system := report.Facts.System; report.Origin != timing.Own || !strings.HasSuffix(system, "/amd64") && !strings.HasSuffix(system, "/arm64") {
		return Remark{}
	}
	lacks := func(feature string) bool { return !slices.Contains(report.Facts.Features, feature) }
	var on, off []string
	for _, h := range found {
		switch kernel := h.result.Kernel; {
		case h.needs == nil, kernel == "", h.result.Has(timing.Fallback):
		case kernel != "portable" && !slices.ContainsFunc(h.needs, lacks):
			on = append(on, h.name)
		case kernel != "go": // which makes its own choice, whatever we mask
			off = append(off, h.name)
		}
	}
	remark := Remark{Topic: "Acceleration", Doubt: off != nil}
	switch {
	case on != nil && off != nil:
		remark.Text = fmt.Sprintf("On for %s, but off for %s.", words.List(on), words.List(off))
	case on != nil:
		remark.Text = fmt.Sprintf("On: %s ran on dedicated instructions.", words.List(on))
	case off != nil:
		remark.Text = fmt.Sprintf("Off: %s ran without dedicated instructions.", words.List(off))
	}
	return remark
}

// standing puts the installed library's shares into a sentence.
func (s Summary) standing() Remark {
	var shares []timing.Ratio
	for _, f := range s.Figures {
		if f.Share.Value > 0 {
			shares = append(shares, f.Share)
		}
	}
	if shares == nil {
		return Remark{}
	}
	text := fmt.Sprintf("On the same work, %s averages %s of these rates.", s.Installed, shareText(timing.Mean(shares)))
	if len(shares) == 1 {
		text = fmt.Sprintf("On the same work, %s reaches %s of that rate.", s.Installed, shareText(shares[0]))
	}
	return Remark{Topic: "Installed", Text: text}
}

// clearGap is the share under which a library is worth examining.
const clearGap = 0.8

func (s Summary) advise(unaccelerated bool) Advice {
	behind := func(f Figure) bool {
		_, high := f.Share.Bounds()
		return f.Share.Value > 0 && high < clearGap
	}
	switch {
	case unaccelerated:
		return Advice{"cpu", "shows what the processor has, and what it gains"}
	case slices.ContainsFunc(s.Figures, behind):
		return Advice{"doctor", "says whether that gap is usual, or a fault"}
	}
	return Advice{"speed tls", "ranks the choices for a TLS server here"}
}

// SuggestProgram advises a race with the openssl program, for a machine that has it but no library to call.
func (s *Summary) SuggestProgram() {
	s.Next = Advice{"speed -against openssl " + string(s.Figures[0].Algorithm), "races OpenSSL"}
}
