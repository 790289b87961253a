package repl

import (
	"context"
	"os/exec"
	"time"

	"sslspeed/repl/internal/answer/summary"
	"sslspeed/repl/internal/lane/kernels"
	"sslspeed/repl/internal/lane/library"
	"sslspeed/repl/internal/lane/library/locate"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/console"
	"sslspeed/timing"
)

// The race with the installed library gets so long for each row. It is cut off at longestStanding,
// so that a bare run still ends within a minute.
const standingRowBudget, longestStanding = 280 * time.Millisecond, 2800 * time.Millisecond

// summarises reports whether the run is to end on a summary: a person is looking at one lane's table.
func (r *speedRun) summarises(s *session, reports []timing.Report) bool {
	return len(reports) == 1 && len(r.baseline.shown()) == 0 && r.protocol == nil && !r.plain && !r.options.Terse() &&
		r.to.displays() && console.IsTerminal(s.out.file)
}

// addStanding races the installed libcrypto on the summary's rows, and notes in the report how it did.
// A library that is missing, broken or too slow is left out, so the only error is the user's interruption.
func (r *speedRun) addStanding(ctx context.Context, s *session, report *timing.Report) error {
	cases := summary.Cases(*report)
	if len(cases) == 0 || report.Origin != timing.Own || report.Method != timing.Sweep {
		return nil
	}
	found, err := library.Find(string(locate.Libcrypto))
	if err != nil {
		return nil
	}
	s.hint("Racing the installed libcrypto for a moment ...")
	limited, cancel := context.WithTimeout(ctx, longestStanding)
	defer cancel()
	o := plan.New(&kernels.Provider{Impls: r.ours.Impls, Masks: r.ours.Masks}, &library.Provider{Libraries: found[:1]})
	defer o.Close()
	o.Cores, o.Misalign, o.Elapsed = r.options.Cores, r.options.Misalign, r.options.Elapsed
	built, err := o.Build(limited, plan.Request{Like: cases})
	if err != nil {
		return context.Cause(ctx)
	}
	built.Budget, built.Overtime = standingRowBudget*time.Duration(len(cases)), 0
	run, _ := s.measure(limited, measurement{plan: built.Plan}) // what it had finished still counts
	lanes := run.Reports()
	summary.Note(&report.Facts, lanes[0], lanes[1])
	return context.Cause(ctx)
}

// displaySummary writes the summary, if the run has any of its rows.
func (r *speedRun) displaySummary(s *session, reports []timing.Report) {
	brief, ok := summary.Of(reports)
	if !ok {
		return
	}
	if reports[0].Origin == timing.Own && hasOnlyProgram() {
		brief.SuggestProgram()
	}
	brief.WriteText(s.out, summary.Style{Theme: s.theme(s.out.file), Width: textWidth(), Typed: s.typed})
	r.to.summary = brief
}

// hasOnlyProgram reports whether OpenSSL can be reached through its program, and not as a library.
func hasOnlyProgram() bool {
	if _, err := library.Find(string(locate.Libcrypto)); err == nil {
		return false
	}
	_, err := exec.LookPath("openssl")
	return err == nil
}
