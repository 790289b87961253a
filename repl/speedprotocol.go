package repl

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"sslspeed/repl/internal/lane/library"
	"sslspeed/repl/internal/lane/library/locate"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/lane/ssh"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/timing"
)

func (r *speedRun) driverFlags() (all []flags.Flag) {
	for _, name := range slices.Sorted(maps.Keys(r.drivers)) {
		all = append(all, r.drivers[name].Flags()...)
	}
	return all
}

// addInstalledLibrary gives libcrypto a lane where that is a protocol's real program, unless the flags name other lanes.
func (r *speedRun) addInstalledLibrary(s *session) {
	if !r.protocol.ThroughLibrary() || r.options.Outside() > 0 {
		return
	}
	var err error
	if r.libraries.Libraries, err = library.Find(string(locate.Libcrypto)); err != nil {
		s.warn("only the estimate from primitives is shown: %v", err)
	}
}

// build makes the plan. A protocol has two: its real programs', and then the estimate's. Beside a
// baseline it has only the one whose cells that holds.
func (r *speedRun) build(ctx context.Context, s *session, request plan.Request) (err error) {
	o := r.options
	var driver plan.Driver
	if r.protocol != nil {
		driver = r.drivers[r.protocol.Name()]
	}
	if link, _ := r.drivers["ssh"].(*ssh.Driver); link.Remote() {
		return r.buildLink(ctx, s, driver == link, request)
	}
	if driver != nil && r.protocol.Owns(request.Like[0]) {
		r.built, err = o.Drive(ctx, driver, request.Like)
		return err
	}
	if r.built, err = o.Build(ctx, request); err != nil || driver == nil || r.baseline.name != "" {
		return err
	}
	real, err := o.Drive(ctx, driver, nil)
	if missing, ok := errors.AsType[plan.Missing](err); ok {
		s.warn("%v, so only the estimate from primitives is shown", missing)
		return nil
	}
	estimate := r.built.Plan
	estimate.Overtime = 0 // the estimate is only an upper bound, so it gets no extra time to settle
	if o.Stretch == 0 && len(o.Multi) > 0 {
		estimate.Stretch, estimate.KeyStretch = min(estimate.Stretch, time.Second), min(estimate.KeyStretch, time.Second)
	}
	r.built, r.estimate = real, &estimate
	return err
}

// buildLink makes the plan of -to, which has no use for an estimate of this machine alone.
func (r *speedRun) buildLink(ctx context.Context, s *session, isSSH bool, request plan.Request) (err error) {
	switch {
	case !isSSH:
		return errors.New("-to belongs to `speed ssh`")
	case r.options.Outside() > 0:
		return errors.New("-to times ssh alone; leave out -lib and -against")
	case r.baseline.name == "":
		request.Like = nil
	}
	s.hint("Logging in, to send up to %d MiB that the host throws away ...", ssh.MostSent>>20)
	r.built, err = r.options.Drive(ctx, r.drivers["ssh"], request.Like)
	return err
}

// addEstimate measures the estimate, if there is one still to do, and puts its lanes after the others.
func (r *speedRun) addEstimate(ctx context.Context, s *session, reports []timing.Report) ([]timing.Report, error) {
	if r.estimate == nil {
		return reports, nil
	}
	run, err := s.measure(ctx, r.measurement(s, *r.estimate))
	if figures(run.Reports()) == 0 {
		return reports, err
	}
	return append(reports, run.Reports()...), err
}

// displayAdvice advises by what was just measured, after setting it beside any baseline.
func (r *speedRun) displayAdvice(s *session, reports []timing.Report) {
	earlier := len(r.baseline.shown())
	if earlier > 0 {
		s.displayComparison(reports)
		fmt.Fprintln(s.out)
	}
	r.protocol.Advise(s.out, reports[earlier:], s.theme(s.out.file), textWidth())
}
