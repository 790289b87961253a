package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"sslspeed/repl/internal/answer/advice"
	"sslspeed/repl/internal/answer/gate"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// baseline is -like, or -baseline with -fail-under.
type baseline struct {
	failUnder
	name   string
	report timing.Report // the run that name stands for
	lane   int           // the measured lane that is checked against it
}

const (
	// retries is how often a suspect cell is measured again. Disturbance can outlast one attempt.
	retries = 3
	// retryBudget is the least time for each attempt, so that together they outlast a disturbance.
	retryBudget = 4 * time.Second
)

func (b *baseline) flags() []flags.Flag {
	naming := func(flag, help string) flags.Flag {
		f := flags.Path(flag, "RUN", &b.name, help)
		f.Values = runValues
		return f
	}
	return []flags.Flag{
		naming("like", "measure the cells that RUN holds, and compare"),
		naming("baseline", "as -like, for use with -fail-under"),
		b.flag("in the baseline, or in a race's first lane"),
	}
}

// shown returns the baseline as the first lane of a comparison, or nothing if there is none.
func (b *baseline) shown() []timing.Report {
	if b.name == "" {
		return nil
	}
	report := b.report
	if report.Origin == timing.Own {
		report.Source = "baseline"
	}
	return []timing.Report{report}
}

// load reads the baseline, and returns its cells. Unless it was pasted, the new run takes over its -elapsed
// and its -multi.
func (b *baseline) load(ctx context.Context, s *session, o *plan.Options) ([]timing.Case, error) {
	if b.name == "" {
		return nil, nil
	}
	reports, err := s.resolveAll(ctx, []string{b.name})
	if err != nil {
		return nil, err
	}
	reports = advice.Stages(reports)[0]
	// A run made with -lib holds our kernels first and then the library. If this run has an outside lane too,
	// it is the library that the user means to check.
	switch i := slices.IndexFunc(reports, func(r timing.Report) bool { return r.Origin == timing.Library }); {
	case i > 0 && o.Outside() > 0:
		s.warn("%s holds %d runs, and that of %s is used; %[1]s#1 names the first", b.name, len(reports), reports[i].Source)
		reports = reports[i:]
	case len(reports) > 1:
		s.warn("%s holds %d runs, and the first is used; %[1]s#2 names the second", b.name, len(reports))
	}
	b.report = reports[0]
	if b.report.Origin != timing.Pasted {
		o.Elapsed = o.Elapsed || b.report.Clock == timing.Wall
		if len(o.Multi) == 0 && b.report.Workers > 0 {
			if err := o.AddWorkers(strconv.Itoa(b.report.Workers)); err != nil {
				return nil, err
			}
		}
	}
	cases := []timing.Case{}
	for _, result := range b.report.Results {
		if result.Rate > 0 {
			cases = append(cases, result.Case)
		}
	}
	return cases, nil
}

// aim finds the lane to check, or says why -fail-under cannot work. ownChosen is whether -impl was given.
func (b *baseline) aim(s *session, o *plan.Options, built plan.Built, ownChosen bool) error {
	var lanes []timing.Report
	for _, lane := range built.Lanes {
		lanes = append(lanes, lane.Report)
	}
	if len(built.Unmatched) > 0 {
		s.warn("%s has no figure for %s, which is left out", b.name, words.List(flags.Strings(built.Unmatched)))
	}
	b.lane = gate.Counterpart(b.report, lanes)
	switch {
	case !b.given:
	case o.TestMode:
		return errors.New("-testmode makes no figures for -fail-under to check; leave one of them out")
	case b.name == "" && len(lanes) < 2:
		return errors.New("-fail-under needs something to compare with; add -baseline RUN, or a second lane")
	case b.name == "", b.lane >= 0:
	case ownChosen:
		b.lane = 0
	case b.report.Origin == timing.Own:
		return fmt.Errorf("%s is of our own kernels, and this run has none; add -impl tuned", b.name)
	default:
		program := cmp.Or(strings.TrimSpace(b.report.Facts.Program+" "+b.report.Facts.Version), "another program")
		return fmt.Errorf("%s is of %s, and this would check our own kernels against it; add -lib LIB or -against COMMAND to check that, "+
			"or -impl tuned if you mean the kernels", b.name, program)
	}
	return nil
}

// confirm measures again the cells that look slower or did not settle, and keeps each one's best figure.
// Disturbance only ever slows a cell, so a real slowdown is one that never lets up.
func (r *speedRun) confirm(ctx context.Context, s *session, reports []timing.Report) error {
	b := &r.baseline
	if !b.given || b.name == "" {
		return nil
	}
	lane := &reports[b.lane]
	for range retries {
		suspects := gate.Check(b.report, *lane, b.percent).With(gate.Slower, gate.NoisyRun)
		if len(suspects) == 0 {
			return nil
		}
		again := r.built.Plan
		again.Lanes = again.Lanes[b.lane : b.lane+1]
		again.Tasks = slices.DeleteFunc(slices.Clone(again.Tasks), func(task timing.Task) bool {
			return !slices.ContainsFunc(suspects, func(c gate.Cell) bool { return c.Case == task.Case })
		})
		again.Budget = max(retryBudget, again.Budget*time.Duration(len(suspects))/time.Duration(len(lane.Results)))
		fmt.Fprintf(s.err, "Measuring %s again ...\n", words.Count(len(suspects), "suspect cell"))
		m := r.measurement(s, again)
		m.lines = nil
		run, err := s.measure(ctx, m)
		retried := run.Reports()[0]
		keepBest(lane, retried, b.report)
		lane.Stopped = retried.Stopped
		if err != nil || retried.Stopped {
			return err
		}
	}
	return nil
}

// keepBest takes a retried figure if it settled where the first did not, or is as steady and faster.
func keepBest(lane *timing.Report, retried, baseline timing.Report) {
	for _, result := range retried.Results {
		sameCell := func(r timing.Result) bool { return r.Case == result.Case }
		old := &lane.Results[slices.IndexFunc(lane.Results, sameCell)]
		before := baseline.Results[slices.IndexFunc(baseline.Results, sameCell)]
		faster := timing.RatioOf(retried, result, baseline, before).Value > timing.RatioOf(*lane, *old, baseline, before).Value
		wasBusy, isBusy := old.Has(timing.Busy), result.Has(timing.Busy)
		if result.Status == timing.OK && (wasBusy && !isBusy || wasBusy == isBusy && faster) {
			// Its samples are from another time than the other lanes', and must not be paired with theirs.
			result.Samples = nil
			result.Add(timing.Remeasured)
			*old = result
		}
	}
}

// verdict fails if cells are slower, or if the check was not made in full.
func (b *baseline) verdict(s *session, tasks []timing.Task, narrowed bool, reports []timing.Report) error {
	errUnchecked := errors.New("not every cell was measured, so the check was not made in full")
	switch {
	case !b.given:
		return nil
	case slices.ContainsFunc(reports, func(r timing.Report) bool { return r.Stopped }):
		return errUnchecked
	case b.name == "":
		return b.judgeLater(s, "speed", advice.Stages(reports)[0])
	}
	lane := reports[b.lane]
	for _, difference := range gate.Differences(b.report, lane) {
		s.warn("%s", difference)
	}
	finding := gate.Check(b.report, lane, b.percent)
	if narrowed { // the user left the rest out
		finding = slices.DeleteFunc(finding, func(c gate.Cell) bool {
			return !slices.ContainsFunc(tasks, func(task timing.Task) bool { return task.Case == c.Case })
		})
	}
	err := b.judge(s, "speed", b.name, "", finding)
	if err == nil && figures([]timing.Report{lane}) < len(lane.Results) {
		return errUnchecked
	}
	return err
}
