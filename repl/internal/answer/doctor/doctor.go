// Package doctor judges whether libraries get what the processor can give, and if not, why. It measures
// nothing itself: it is given lanes that were raced together, and draws conclusions from them.
package doctor

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sslspeed/repl/internal/answer/cause"
	"sslspeed/repl/internal/openssl/capability"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// The features that the lanes of Yardsticks go without.
const (
	NarrowMask = "vaes,vpclmul,avx512"
	BareMask   = "aes,clmul,sha"
)

// Yardsticks are our own kernels: the best, those of the width that every library has reached, and those
// without the instructions for cryptography.
type Yardsticks struct{ Best, Narrow, Bare timing.Report }

// Subject is a library, with the variants of it that could be run.
type Subject struct {
	Lane  timing.Report
	Freed *timing.Report // without its mask and its configuration, if it has either
	Off   *timing.Report // with every feature switched off, if it has a switch
	// Remote is set where it may have run on another machine, so that our kernels say nothing of it.
	Remote bool
	// Narrow is set for a 32-bit library, which cannot be run.
	Narrow bool
}

// Verdict sums a diagnosis up. Verdicts are part of doctor's JSON.
type Verdict string

// The verdicts.
const (
	Healthy     Verdict = "healthy"
	Slow        Verdict = "slow"        // for a cause that was found
	Unexplained Verdict = "unexplained" // well below what is usual, for no cause that was found
	Unjudged    Verdict = "unjudged"    // measured, but with nothing to hold it to
	Unmeasured  Verdict = "unmeasured"
)

// Row is a library's standing on one row. Whatever is unknown is zero.
type Row struct {
	timing.Case
	Name                 string
	Rate, Ceiling, Usual float64
	Off                  float64 // the rate with features switched off
}

// Diagnosis is the findings on one library.
type Diagnosis struct {
	Name    string
	Facts   timing.Facts
	Verdict Verdict
	Rows    []Row
	Causes  []cause.Cause
	Low     []timing.Algorithm // the rows that are well below what is usual
	Failure string
	Notes   []string
}

const (
	// wellBelow is the part of the usual rate under which a row asks for a cause. Healthy builds differ
	// with the compiler, and our lead over them with the processor.
	wellBelow = 0.5
	// leastGain is the smallest ratio that shows a feature to be in use.
	leastGain = 1.3
)

func result(lane *timing.Report, row timing.Algorithm) timing.Result {
	if lane == nil {
		return timing.Result{}
	}
	for _, r := range lane.Results {
		if r.Algorithm == row || row == gcm && r.Algorithm == "aes-128-gcm" { // either key size tells as much
			r.Rate = reached(r, lane.Clock)
			return r
		}
	}
	return timing.Result{}
}

// reached holds an unsettled figure to what the cell really did in its best pass, since a verdict must
// not rest on an estimate that may be well off.
func reached(r timing.Result, clock timing.Clock) float64 {
	if !r.Has(timing.Busy) || len(r.Samples) == 0 {
		return r.Rate
	}
	best := 0.0
	for _, pass := range r.Samples {
		best = max(best, pass.PerSecond(clock)*r.PerOperation())
	}
	return min(r.Rate, best)
}

func rate(lane *timing.Report, row timing.Algorithm) float64 { return result(lane, row).Rate }

// tuned reports whether one of our results is from code written for this processor.
func tuned(r timing.Result) bool {
	return r.Rate > 0 && !slices.Contains([]string{"portable", "go", "circl"}, r.Kernel)
}

// ceiling is the most that anything was seen to get from the processor. It is zero where we have no
// tuned kernel, since nothing then says how much more is to be had.
func (y Yardsticks) ceiling(row timing.Algorithm, subjects []Subject) float64 {
	if !tuned(result(&y.Best, row)) {
		return 0
	}
	best := max(rate(&y.Best, row), rate(&y.Narrow, row))
	for _, s := range subjects {
		if !s.Remote && s.Lane.Facts.Engine == "" {
			best = max(best, rate(&s.Lane, row), rate(s.Freed, row))
		}
	}
	return best
}

// Diagnose judges each subject.
func Diagnose(y Yardsticks, subjects []Subject) []Diagnosis {
	var all []Diagnosis
	for _, s := range subjects {
		e := examination{y, s, Diagnosis{Name: s.Lane.Source, Facts: s.Lane.Facts}}
		for _, p := range probes {
			e.addRow(p, y.ceiling(p.Algorithm, subjects))
		}
		e.conclude()
		all = append(all, e.Diagnosis)
	}
	return all
}

type examination struct {
	Yardsticks
	subject Subject
	Diagnosis
}

func (e *examination) addRow(p probe, ceiling float64) {
	r := result(&e.subject.Lane, p.Algorithm)
	if r.Status == timing.Failed && e.Failure == "" {
		e.Failure = r.Note
	}
	if r.Rate == 0 {
		return
	}
	row := Row{Case: p.Case, Name: p.name, Rate: r.Rate, Off: rate(e.subject.Off, p.Algorithm)}
	if !e.subject.Remote {
		row.Ceiling, row.Usual = ceiling, min(e.usualRate(p, e.Facts), ceiling)
	}
	if row.Rate < wellBelow*row.Usual {
		e.Low = append(e.Low, p.Algorithm)
	}
	e.Rows = append(e.Rows, row)
}

func (e *examination) conclude() {
	if e.subject.Narrow {
		e.Failure = ""
		e.Causes = []cause.Cause{{
			Code: cause.Narrow, What: "is a 32-bit build on a 64-bit machine", Remedy: cause.UseWideBuild,
			Evidence: []string{"Its file says so. It could not be measured from this process, but -against can time its openssl program."},
		}}
	}
	e.findSettings()
	e.findBuild()
	e.findUnusedFeatures()
	e.findAge()
	switch {
	case len(e.Causes) > 0:
		e.Verdict = Slow
	case len(e.Rows) == 0 || e.Failure != "":
		e.Verdict = Unmeasured
	case len(e.Low) > 0:
		e.Verdict = Unexplained
	case slices.ContainsFunc(e.Rows, func(r Row) bool { return r.Usual > 0 || r.Off > 0 && r.Rate >= leastGain*r.Off }):
		e.Verdict = Healthy
	default:
		e.Verdict = Unjudged
	}
}

// plain is the library at its best: without its mask and its configuration, where it could be run so.
func (e *examination) plain() *timing.Report {
	if freed := e.subject.Freed; freed != nil && slices.ContainsFunc(freed.Results, func(r timing.Result) bool { return r.Rate > 0 }) {
		return freed
	}
	return &e.subject.Lane
}

// gaps lists the rows on which a yardstick is at least so many times as fast as a lane.
func (e *examination) gaps(lane *timing.Report, least float64, yardstick func(Row) float64) []cause.Gap {
	var gaps []cause.Gap
	for _, row := range e.Rows {
		if its := rate(lane, row.Algorithm); its > 0 && yardstick(row) >= least*its {
			gaps = append(gaps, cause.Gap{Row: row.Algorithm, Times: yardstick(row) / its})
		}
	}
	return gaps
}

func only(causes []cause.Cause, codes ...cause.Code) []cause.Cause {
	return slices.DeleteFunc(causes, func(c cause.Cause) bool { return !slices.Contains(codes, c.Code) })
}

func (e *examination) found(code cause.Code) bool {
	return slices.ContainsFunc(e.Causes, func(c cause.Cause) bool { return c.Code == code })
}

// findSettings holds the library to itself without its mask and its configuration.
func (e *examination) findSettings() {
	lane, freed := &e.subject.Lane, e.plain()
	if freed == lane {
		return
	}
	facts := freed.Facts
	if !e.subject.Remote {
		facts.Features = e.Best.Facts.Features
	}
	gaps := e.gaps(lane, 1, func(r Row) float64 { return rate(freed, r.Algorithm) })
	for _, c := range only(cause.Between(lane.Facts, facts, gaps), cause.Masked, cause.InTheWay) {
		first := inOrder(c.Rows)[0]
		c.Evidence = append(c.Evidence, fmt.Sprintf("Run without that, it does %s %s as fast.", nameOf(first), timing.Times(rate(freed, first)/rate(lane, first))))
		e.Causes = append(e.Causes, c)
	}
	if mask := capability.Mask(lane.Facts); mask != "" && !e.found(cause.Masked) {
		e.Notes = append(e.Notes, fmt.Sprintf("Its environment has %s, which costs little on these rows.", mask))
	}
}

// gainsNothing reports whether the library is as fast on every row with its features switched off.
func (e *examination) gainsNothing() bool {
	tried := slices.DeleteFunc(slices.Clone(e.Rows), func(r Row) bool { return r.Off == 0 })
	return len(tried) > 0 && !slices.ContainsFunc(tried, func(r Row) bool { return rate(e.plain(), r.Algorithm) >= leastGain*r.Off })
}

const gainsNothingEvidence = "It is about as fast with the processor's features switched off."

// findBuild looks in the banner for what explains the rows that are well below the usual.
func (e *examination) findBuild() {
	facts := e.plain().Facts
	gaps := e.gaps(e.plain(), 1/wellBelow, func(r Row) float64 { return r.Usual })
	causes := only(cause.Between(facts, e.Best.Facts, gaps), cause.Masked, cause.InTheWay, cause.NoAssembly, cause.Unoptimised, cause.Narrow)
	// Without a usual rate, a banner that denies assembly is believed if the switch bears it out.
	if evidence := cause.WithoutAssembly(facts); evidence != "" && len(gaps) == 0 && e.gainsNothing() {
		causes = append(causes, noAssembly([]timing.Algorithm{e.Rows[0].Algorithm}, evidence))
	}
	for _, c := range causes {
		c.Rows = inOrder(c.Rows)
		if c.Code == cause.NoAssembly && e.gainsNothing() {
			c.Evidence = append(c.Evidence, gainsNothingEvidence)
		}
		e.Causes = append(e.Causes, c)
	}
}

func noAssembly(rows []timing.Algorithm, evidence ...string) cause.Cause {
	return cause.Cause{Code: cause.NoAssembly, Rows: rows, What: "has no assembly", Evidence: evidence, Remedy: cause.RebuildWithAssembly}
}

// runsBare reports whether a row's rate is nearer to that of our kernel without the instructions for it
// than to ours with them. It is false where they make too little difference to tell.
func (e *examination) runsBare(row timing.Algorithm) bool {
	const leastDifference = 2
	its, with, without := rate(e.plain(), row), rate(&e.Narrow, row), rate(&e.Bare, row)
	return !e.subject.Remote && its > 0 && without > 0 && with >= leastDifference*without && its < math.Sqrt(with*without)
}

// findUnusedFeatures goes by the figures alone, for a library whose banner gives nothing away.
func (e *examination) findUnusedFeatures() {
	if capability.Mask(e.plain().Facts) != "" && e.found(cause.Masked) || e.found(cause.NoAssembly) || e.found(cause.Narrow) {
		return
	}
	var rows []timing.Algorithm
	var unused []string
	switch {
	case e.runsBare(ctr):
		rows, unused = append(rows, ctr), append(unused, "AES")
	case e.runsBare(gcm) && rate(e.plain(), ctr) == 0:
		rows, unused = append(rows, gcm), append(unused, "AES or carry-less multiplication")
	case e.runsBare(gcm):
		rows, unused = append(rows, gcm), append(unused, "carry-less multiplication")
	}
	if e.runsBare(sha256) && slices.Contains(e.Low, sha256) {
		rows, unused = append(rows, sha256), append(unused, "SHA")
	}
	if rows == nil {
		return
	}
	evidence := fmt.Sprintf("Its %s is nearer to our kernel's without them (%s) than with them (%s).",
		nameOf(rows[0]), timing.Sized.Rate(rate(&e.Bare, rows[0])), timing.Sized.Rate(rate(&e.Narrow, rows[0])))
	c := cause.Cause{
		Code: cause.UnusedFeature, Rows: rows, What: fmt.Sprintf("does not use the processor's %s instructions", words.List(unused)),
		Evidence: []string{evidence}, Remedy: "Use a newer release, or a build with all of its assembly.",
	}
	if e.gainsNothing() {
		c.Evidence = append(c.Evidence, gainsNothingEvidence)
	}
	e.Causes = append(e.Causes, c)
}

// findAge looks at the rows on which wider vectors make our own kernels much faster.
func (e *examination) findAge() {
	const leastLead = 1.5
	gaps := e.gaps(e.plain(), leastLead, func(r Row) float64 {
		if r.Ceiling < leastLead*rate(&e.Narrow, r.Algorithm) {
			return 0
		}
		return r.Ceiling
	})
	e.Causes = append(e.Causes, only(cause.Between(e.plain().Facts, e.Best.Facts, gaps), cause.Outdated)...)
}

// Hidden returns the finding that a hypervisor keeps features from every program, if it does.
func Hidden(host timing.Facts, hasAES bool) (cause.Cause, bool) {
	generic := strings.Contains(host.Processor, "QEMU Virtual") || strings.Contains(host.Processor, "Common KVM")
	zen := strings.HasPrefix(host.Design, "Zen")
	c := cause.Cause{Code: cause.Hidden, Remedy: "Have the hypervisor pass the host's processor through, as QEMU's -cpu host does."}
	switch {
	case host.Hypervisor == "":
	case !hasAES && generic:
		c.What, c.Evidence = "is shown a generic processor, without AES-NI", []string{fmt.Sprintf("%s calls it %s.", host.Hypervisor, host.Processor)}
	case !hasAES && (zen || strings.HasSuffix(host.Design, "Rapids") || strings.HasSuffix(host.Design, "Lake")):
		c.What, c.Evidence = "has AES-NI hidden by its hypervisor", []string{fmt.Sprintf("Every %s has it, but %s denies it.", host.Design, host.Hypervisor)}
	case zen && slices.Contains(host.Features, "aes") && !slices.Contains(host.Features, "sha"):
		c.What, c.Evidence = "has SHA-NI hidden by its hypervisor", []string{fmt.Sprintf("Every %s has it, but %s denies it.", host.Design, host.Hypervisor)}
	}
	return c, c.What != ""
}
