package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sslspeed/repl/internal/answer/gate"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// failUnder is -fail-under.
type failUnder struct {
	given   bool
	percent float64
}

func (f *failUnder) flag(than string) flags.Flag {
	help := "exit with 3 if a cell is this much slower than " + than + ", beyond its noise"
	return flags.Flag{Name: "fail-under", Arg: "PERCENT", Help: help, Set: func(value string) (err error) {
		f.given = true
		f.percent, err = strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64)
		if err != nil || !(f.percent >= 0 && f.percent < 100) {
			return errors.New("give a percentage from 0 to under 100, such as 5")
		}
		return nil
	}}
}

// judgeLater checks every report against the first. A slowdown in any outweighs one that could not be checked.
func (f failUnder) judgeLater(s *session, command string, reports []timing.Report) (verdict error) {
	if !f.given {
		return nil
	}
	names := timing.Pivot(reports).Names
	for lane := 1; lane < len(reports); lane++ {
		err := f.judge(s, command, names[0], " in "+names[lane], gate.Check(reports[0], reports[lane], f.percent))
		if verdict == nil || errors.Is(err, exit(statusRegression)) {
			verdict = err
		}
	}
	return verdict
}

// judge names the cells that are slower and those that could not be checked. If several runs are judged,
// where says which this is, in words that can follow "cells".
func (f failUnder) judge(s *session, command, baseline, where string, finding gate.Finding) error {
	for _, outcome := range []gate.Outcome{gate.NoisyBaseline, gate.NoisyRun, gate.OtherWork, gate.NotMeasured} {
		var cells []string
		for _, cell := range finding.With(outcome) {
			cells = append(cells, cell.Name())
		}
		if len(cells) > 0 {
			s.warn("not checked%s: %s; %s", where, words.List(slices.Compact(cells)), outcome.Reason())
		}
	}
	// Noise hides a slowdown that is only just past the limit. That needs saying if it hides this many percent more.
	const worthSaying = 5
	if needed := finding.Blindness(f.percent); needed > f.percent+worthSaying {
		s.warn("these runs cannot show a slowdown of under about %.0f%%; two sweeps on one processor, which count cycles, can", needed)
	}
	slower, checked := finding.With(gate.Slower), len(finding.With(gate.Slower, gate.Passed))
	for _, cell := range slower {
		s.complain("slower", fmt.Sprintf("%s, by %.0f%%", cell.Name(), 100*(1-cell.Ratio.Value)))
	}
	switch {
	case len(slower) > 0:
		s.complain(command, fmt.Sprintf("%d of %s%s %s more than %g%% slower than %s",
			len(slower), words.Count(checked, "cell"), where, words.Agree(len(slower), "is", "are"), f.percent, baseline))
		return exit(statusRegression)
	case checked == 0:
		return fmt.Errorf("no cell%s could be checked against %s", where, baseline)
	}
	return nil
}
