package repl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// baselineGate is -like, or -baseline with -fail-under.
type baselineGate struct {
	name    string
	gates   bool
	percent float64
	reports []timing.Report // the one run that name stands for, or none
}

const (
	// retries is how often a suspect cell is measured again. Disturbance can outlast one attempt.
	retries = 4
	// retryBudget is the least time for each, so that together they outlast it.
	retryBudget = 5 * time.Second
	// leastNoise is what a cell moves by between processes even on a quiet machine.
	leastNoise = 0.02
)

func (g *baselineGate) flags() []flags.Flag {
	naming := func(flag, help string) flags.Flag {
		f := flags.Path(flag, "RUN", &g.name, help)
		f.Values = runValues
		return f
	}
	return []flags.Flag{
		naming("like", "measure the cells that RUN holds, and compare"),
		naming("baseline", "as -like, for use with -fail-under"),
		{Name: "fail-under", Arg: "PERCENT", Help: "exit with 3 if a cell is this much slower than the baseline, beyond its noise", Set: g.setPercent},
	}
}

func (g *baselineGate) setPercent(value string) (err error) {
	g.percent, err = strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64)
	if g.gates = true; err != nil || !(g.percent >= 0 && g.percent < 100) {
		return errors.New("give a percentage from 0 to under 100, such as 5")
	}
	return nil
}

// load reads the run, and returns its cells. A run of our own also lends its clock and its workers.
func (g *baselineGate) load(ctx context.Context, s *session, o *plan.Options) ([]timing.Case, error) {
	if g.name == "" {
		if g.gates {
			return nil, errors.New("-fail-under needs a run to compare with; add -baseline RUN")
		}
		return nil, nil
	}
	reports, err := s.resolve(ctx, g.name)
	if err != nil {
		return nil, err
	}
	if len(reports) > 1 {
		s.warn("%s holds %d runs, and the first is used; %[1]s#2 names the second", g.name, len(reports))
	}
	base := reports[0]
	if base.Origin == timing.Own {
		base.Source = "baseline"
		if o.Elapsed = o.Elapsed || base.Clock == timing.Wall; len(o.Multi) == 0 && base.Workers > 0 {
			if err := o.AddWorkers(strconv.Itoa(base.Workers)); err != nil {
				return nil, err
			}
		}
	}
	g.reports = []timing.Report{base}
	cases := []timing.Case{}
	for _, result := range base.Results {
		if result.Rate > 0 {
			cases = append(cases, result.Case)
		}
	}
	return cases, nil
}

// slowdown is a cell of the first measured lane that misses the baseline.
type slowdown struct {
	index int
	ratio float64
}

func (g *baselineGate) slowdowns(report timing.Report) []slowdown {
	if !g.gates {
		return nil
	}
	before := map[timing.Case]timing.Result{}
	for _, result := range g.reports[0].Results {
		before[result.Case] = result
	}
	var found []slowdown
	for i, now := range report.Results {
		base := before[now.Case]
		// The baseline's doubt counts in full. Ours is met by measuring again, and counts only up to a
		// point, so that a noisy machine cannot hide a slowdown.
		noise := max(2*math.Hypot(base.Spread, min(now.Spread, leastNoise)), leastNoise)
		if ratio := now.Rate / base.Rate; now.Rate > 0 && ratio*(1+noise) < 1-g.percent/100 {
			found = append(found, slowdown{i, ratio})
		}
	}
	return found
}

// confirmSlowdowns measures suspect cells again, and keeps each one's best figure: disturbance only
// ever slows a cell, so a real slowdown is one that never lets up.
func (r *speedRun) confirmSlowdowns(ctx context.Context, s *session, reports []timing.Report) error {
	results := reports[0].Results
	for range retries {
		suspects := r.gate.slowdowns(reports[0])
		if len(suspects) == 0 {
			return nil
		}
		again := r.built.Plan
		again.Lanes, again.Tasks = again.Lanes[:1], nil
		for _, suspect := range suspects {
			again.Tasks = append(again.Tasks, timing.Task{Case: results[suspect.index].Case, Label: results[suspect.index].Label})
		}
		again.Budget = max(retryBudget, again.Budget*time.Duration(len(suspects))/time.Duration(len(results)))
		fmt.Fprintf(s.err, "Measuring %d suspect cells again ...\n", len(suspects))
		m := r.measurement(s, again)
		m.lines = nil
		run, err := s.measure(ctx, m)
		retried := run.Reports()[0]
		for _, result := range retried.Results {
			i := slices.IndexFunc(results, func(old timing.Result) bool { return old.Case == result.Case })
			if result.Status == timing.OK && result.Rate > results[i].Rate {
				// Its samples are from another time than the other lanes', and must not be paired with theirs.
				if len(reports) > 1 {
					result.Samples = nil
				}
				results[i], results[i].Note = result, "the best of several measurements, as the first looked slow"
			}
		}
		if reports[0].Stopped = retried.Stopped; err != nil || retried.Stopped {
			return err
		}
	}
	return nil
}

// verdict names the cells that are slower, and fails if there are any.
func (g *baselineGate) verdict(s *session, reports []timing.Report) error {
	const unchecked = "not every cell was measured, so the baseline was not checked in full"
	if g.gates && reports[0].Stopped { // its suspects were not measured again
		return errors.New(unchecked)
	}
	slow := g.slowdowns(reports[0])
	for _, cell := range slow {
		s.complain("slower", fmt.Sprintf("%s, by %.0f%%", cellName(reports[0].Results[cell.index].Case), 100*(1-cell.ratio)))
	}
	if len(slow) > 0 {
		s.complain("speed", fmt.Sprintf("%d of %s %s more than %g%% slower than %s",
			len(slow), words.Count(figures(reports[:1]), "cell"), words.Agree(len(slow), "is", "are"), g.percent, g.name))
		return exit(statusRegression)
	}
	if g.gates && figures(reports[:1]) < len(reports[0].Results) {
		return errors.New(unchecked)
	}
	return nil
}
