package repl

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sslspeed/repl/internal/answer/advice"
	"sslspeed/repl/internal/file/format"
	"sslspeed/repl/internal/file/store"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/repl/internal/terminal/console"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

const compatVariable = "SSLSPEED_COMPAT"

// speedRun is one `speed` command: its flags, then what comes of them.
type speedRun struct {
	options plan.Options
	to      destination
	plain   bool
	gate    baselineGate

	protocol *advice.Protocol
	built    plan.Built
	slot     store.Slot
}

func speedCommand() command {
	return command{
		name: "speed", usage: "[flag…] [ALGORITHM…]", summary: "Measure algorithms, with a live dashboard",
		about: "With no algorithm it measures the classic table and eight modern algorithms, in under a minute. `list` shows the " +
			"algorithms and groups. The words ssh, tls and vpn rank the choices of that protocol. " + disclaimer,
		examples: []string{
			"speed md5 sha256", "speed -evp aes-256-gcm -multi 2", "speed -impl tuned,portable aes", "speed -against openssl sha",
			"speed -baseline main.json -fail-under 5", "speed ssh",
		},
		words: flags.Values{Words: func() []string { return append(plan.Words(), advice.Names()...) }},
		setUp: func() (flags.Set, action) {
			r := &speedRun{}
			plain := flags.Switch("plain", &r.plain, "print the classic lines in place of the dashboard")
			return flags.Set{Flags: slices.Concat(r.options.Flags(), r.gate.flags(), r.to.flags(), []flags.Flag{plain})}, r.run
		},
	}
}

func (r *speedRun) run(ctx context.Context, s *session, given invocation) error {
	if err := r.prepare(ctx, s, given); err != nil {
		return err
	}
	defer r.built.Release()
	m := r.measurement(s, r.built.Plan)
	if !r.options.TestMode {
		m.slot = &r.slot
	}
	run, stopped := s.measure(ctx, m)
	reports := run.Reports()
	if r.options.TestMode {
		return cmp.Or(stopped, r.reportTest(s, reports))
	}
	if stopped == nil && !reports[0].Stopped {
		stopped = r.confirmSlowdowns(ctx, s, reports)
	}
	if figures(reports) == 0 {
		s.explainCells(reports, true)
	}
	saved := r.save(s, reports)
	err := r.deliver(s, reports, run.Progress().Steps)
	if err = cmp.Or(err, s.out.err); err != nil && saved {
		s.complain("speed", fmt.Sprintf("%v; the result is saved as run %d, so you can export it", err, r.slot.Number))
		return cmp.Or(stopped, error(exit(statusAfter(err))))
	}
	if saved && !r.terse() {
		s.hint("%s as run %d. Try %s or %s.", map[bool]string{false: "Saved", true: "Stopped, and saved"}[reports[0].Stopped],
			r.slot.Number, s.typed("export results.csv"), s.typed("show"))
	}
	if err = cmp.Or(stopped, err, r.gate.verdict(s, reports)); err == nil && incomplete(reports) {
		return exit(statusError)
	}
	return err
}

// terse is for output that a script reads, which must hold nothing that it does not expect.
func (r *speedRun) terse() bool { return r.options.Dialect != classic.Native || r.options.Records }

func (r *speedRun) measurement(s *session, p timing.Plan) measurement {
	return measurement{
		plan: p, beside: r.gate.reports,
		dashboard: !r.plain && !r.terse() && !r.options.TestMode && s.canShowDashboard(),
		lines:     &progressLines{w: s.err, dialect: r.options.Dialect, records: r.options.Records},
	}
}

// save keeps a run that has any figure, and reports whether it did.
func (r *speedRun) save(s *session, reports []timing.Report) bool {
	if figures(reports) == 0 && r.slot.Number == 0 {
		return false
	}
	s.measured = reports
	err := r.slot.Save(reports)
	if err != nil {
		s.warn("the run was not saved: %v", err)
	}
	return err == nil
}

func (r *speedRun) deliver(s *session, measured []timing.Report, steps []timing.Step) error {
	if figures(measured) == 0 && (r.to.format == format.Text || measured[0].Stopped) {
		return nil
	}
	reports := slices.Concat(r.gate.reports, measured)
	if r.options.Dialect != classic.Native && (r.to.toFile() || r.to.format == format.Text || r.to.format == format.Records) {
		r.built.Style.WriteChildren(s.out, measured[0], steps)
	}
	// On a terminal the remarks come last, to be seen. In a log of both streams, scripts expect the table there.
	attended := console.IsTerminal(s.out.file)
	if figures(measured) > 0 && !attended {
		s.explainCells(measured, r.terse())
	}
	err := r.to.deliver(s, reports, func() { r.display(s, reports) })
	if figures(measured) > 0 && attended {
		s.explainCells(measured, r.terse())
	}
	return err
}

func (r *speedRun) display(s *session, reports []timing.Report) {
	switch {
	case r.protocol != nil:
		r.protocol.Advise(s.out, reports, s.theme(s.out.file), textWidth())
	case r.options.Records:
		_ = format.Records.Write(s.out, r.built.Style, reports) // s.out keeps the error
	case r.terse() || !console.IsTerminal(s.out.file) || r.plain && len(reports) == 1:
		_ = format.Text.Write(s.out, r.built.Style, reports)
	default:
		s.display(reports)
	}
}

// reportTest ends -testmode, whose single operations make no figures worth printing.
func (r *speedRun) reportTest(s *session, reports []timing.Report) error {
	var worked, failed int
	for lane, report := range reports {
		for i, result := range report.Results {
			if result.Kernel != "" && result.Status != timing.Failed {
				worked++
				reports[lane].Results[i].Note = ""
			} else if result.Status == timing.Failed {
				failed++
			}
		}
	}
	s.explainCells(reports, true)
	if r.options.Dialect == classic.Native {
		fmt.Fprintf(s.out, "%s %s, %d failed\n", words.Count(worked, "cell"), words.Agree(worked, "works", "work"), failed)
	} else if !r.options.Records {
		r.built.Style.WriteText(s.out, timing.Report{Facts: reports[0].Facts})
	}
	if failed > 0 || worked == 0 {
		return exit(statusError)
	}
	return nil
}
