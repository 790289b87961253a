// Package gate decides whether a run is slower than a baseline by more than a limit, and says what it
// could not check. Whether a difference is real is package timing's to say.
package gate

import (
	"fmt"
	"slices"

	"sslspeed/timing"
)

// Outcome is what came of checking one cell.
type Outcome uint8

// The outcomes. All but the first two leave the cell unchecked.
const (
	Passed Outcome = iota
	Slower
	NoisyBaseline
	NoisyRun
	OtherWork
	NotMeasured
)

// Reason says why a cell with this outcome was not checked.
func (o Outcome) Reason() string {
	return [...]string{
		NoisyBaseline: "the baseline's figure is too unsteady; measure it again",
		NoisyRun:      "the figure did not settle",
		OtherWork:     "the baseline timed other work; measure it again",
		NotMeasured:   "there is no figure to compare",
	}[o]
}

// Cell is one of the baseline's figures, checked.
type Cell struct {
	timing.Case
	Outcome Outcome
	Ratio   timing.Ratio // of the run to the baseline
}

// Finding is all of a baseline's figures, checked.
type Finding []Cell

func unsteady(r timing.Result) bool { return r.Noisy() || r.Has(timing.Busy) || r.Has(timing.Brief) }

// Check compares a lane with a baseline. A cell is slower only if its whole interval lies past the limit,
// so that noise raises no alarm. Noise cannot hide a slowdown either: it leaves the cell unchecked.
func Check(baseline, lane timing.Report, percent float64) Finding {
	limit := 1 - percent/100
	results := map[timing.Case]timing.Result{}
	for _, r := range lane.Results {
		results[r.Case] = r
	}
	var finding Finding
	for _, before := range baseline.Results {
		if before.Rate == 0 {
			continue
		}
		now := results[before.Case]
		cell := Cell{Case: before.Case, Ratio: timing.RatioOf(lane, now, baseline, before)}
		low, high := cell.Ratio.Bounds()
		// A race has judged its noise by pairs, whatever each lane's own was.
		paired := lane.RacedWith(baseline) && !now.Has(timing.Brief) && !before.Has(timing.Brief) && cell.Ratio.Value >= limit
		switch {
		case now.Rate == 0:
			cell.Outcome = NotMeasured
		case timing.OtherWork(now, before):
			cell.Outcome = OtherWork
		case high < limit:
			cell.Outcome = Slower
		case low >= limit, paired:
		case unsteady(before):
			cell.Outcome = NoisyBaseline
		case unsteady(now):
			cell.Outcome = NoisyRun
		}
		finding = append(finding, cell)
	}
	return finding
}

// With returns the cells that have one of the outcomes.
func (f Finding) With(outcomes ...Outcome) Finding {
	return slices.DeleteFunc(slices.Clone(f), func(c Cell) bool { return !slices.Contains(outcomes, c.Outcome) })
}

// Blindness is the slowdown, in percent, that the usual cell among those that passed would need to show it.
func (f Finding) Blindness(percent float64) float64 {
	var needed []float64
	for _, c := range f.With(Passed) {
		_, high := c.Ratio.Bounds()
		needed = append(needed, 100-(100-percent)*c.Ratio.Value/high)
	}
	if len(needed) == 0 {
		return percent
	}
	slices.Sort(needed)
	return needed[len(needed)/2]
}

// Counterpart finds the lane of a run that measures what the baseline did, or returns -1. Our own kernels
// never stand in for other software, nor it for them.
func Counterpart(baseline timing.Report, lanes []timing.Report) int {
	best, bestScore := -1, -1
	for i, lane := range lanes {
		if (lane.Origin == timing.Own) != (baseline.Origin == timing.Own) {
			continue
		}
		score := 0
		for _, alike := range []bool{
			lane.Workers == baseline.Workers, lane.Origin == baseline.Origin, lane.Facts.Program == baseline.Facts.Program,
			lane.Facts.Options == baseline.Facts.Options, lane.Source == baseline.Source,
		} {
			score *= 2 // the earlier likeness counts for more than all later ones
			if alike {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// Differences says in what a baseline is not like the lane that is checked against it.
func Differences(baseline, lane timing.Report) []string {
	var found []string
	add := func(topic, was, is string) {
		if was != is && was != "" && is != "" {
			found = append(found, fmt.Sprintf("the baseline has another %s: %s, where this run has %s", topic, was, is))
		}
	}
	a, b := baseline.Facts, lane.Facts
	if a.Design == "" || b.Design == "" {
		a.Design, b.Design = "", ""
	}
	add("processor", a.ProcessorName(), b.ProcessorName())
	add("program", a.Program, b.Program)
	if a.Program == b.Program {
		add("set of options", a.Options, b.Options)
		if a.Options == b.Options && a.Features != nil {
			add("set of processor features", fmt.Sprint(a.Features), fmt.Sprint(b.Features))
		}
	}
	add("number of workers", fmt.Sprint(max(baseline.Workers, 1)), fmt.Sprint(max(lane.Workers, 1)))
	add("clock", baseline.Clock.Name(), lane.Clock.Name())
	add("method", string(baseline.Method), string(lane.Method))
	return found
}
