package repl

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sslspeed/repl/internal/fixture"
	"sslspeed/timing"
)

func gatedRun(pace, spread float64) timing.Report {
	report := fixture.Report("tuned", pace, []timing.Task{
		{Case: timing.Case{Algorithm: "md5", Operation: "hash", Bytes: 16}}, {Case: timing.Case{Algorithm: "rsa512", Operation: "sign"}},
	})
	for i := range report.Results {
		r := &report.Results[i]
		r.Spread, r.Cycles = spread, report.Facts.Hertz*r.PerOperation()/r.Rate
	}
	return report
}

// judge returns the exit status and the messages of -fail-under 5.
func judge(t *testing.T, base, now timing.Report) (int, string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = log.Close() }()
	s := &session{err: log}
	gate := baseline{name: "main.json", failUnder: failUnder{true, 5}, report: base}
	now.Started = now.Started.Add(time.Minute)
	status := s.statusOf("speed", gate.verdict(s, nil, false, []timing.Report{now}))
	said, err := io.ReadAll(io.NewSectionReader(log, 0, 1<<20))
	if err != nil {
		t.Fatal(err)
	}
	return status, string(said)
}

func TestGateAllowsForNoise(t *testing.T) {
	for name, test := range map[string]struct {
		baseSpread, pace, spread float64
		want                     int
	}{
		"unchanged":                         {0.004, 1, 0.004, statusOK},
		"faster":                            {0.004, 2, 0.004, statusOK},
		"past the limit by less than noise": {0.004, 0.94, 0.004, statusOK},
		"within a noisy baseline's doubt":   {0.1, 0.85, 0.004, statusError},
		"past a noisy baseline's doubt":     {0.1, 0.5, 0.004, statusRegression},
		"slower":                            {0.004, 0.9, 0.004, statusRegression},
		"hidden by a noisy machine":         {0.004, 0.85, 0.5, statusError},
	} {
		status, said := judge(t, gatedRun(1, test.baseSpread), gatedRun(test.pace, test.spread))
		if status != test.want || (said == "") != (status == statusOK) {
			t.Errorf("%s: status %d, %q", name, status, said)
		}
	}
}

func TestGateNamesOnlyTheSlowerCells(t *testing.T) {
	now := gatedRun(1, 0.004)
	now.Results[1] = gatedRun(0.5, 0.004).Results[1]
	const want = "slower: rsa512 sign, by 50%\nspeed: 1 of 2 cells is more than 5% slower than main.json\n"
	if status, said := judge(t, gatedRun(1, 0.004), now); status != statusRegression || said != want {
		t.Errorf("status %d, %q", status, said)
	}
}

func TestGateDoesNotPassWhatItDidNotMeasure(t *testing.T) {
	stopped, skipped, lacking := gatedRun(1, 0), gatedRun(1, 0), gatedRun(1, 0)
	stopped.Stopped = true
	fixture.Empty(&skipped.Results[0], timing.Skipped, "")
	fixture.Empty(&lacking.Results[0], timing.Unavailable, "")
	for _, now := range []timing.Report{stopped, skipped, lacking} {
		if status, said := judge(t, gatedRun(1, 0), now); status != statusError || !strings.Contains(said, "not every cell") {
			t.Errorf("status %d, %q", status, said)
		}
	}
}

func TestGateSaysWhatItCannotSee(t *testing.T) {
	change := func(edit func(*timing.Report)) timing.Report {
		report := gatedRun(1, 0.004)
		edit(&report)
		return report
	}
	for want, base := range map[string]timing.Report{
		"another processor: Other 1":                    change(func(r *timing.Report) { r.Facts.Processor = "Other 1" }),
		"another set of options: impl(portable)":        change(func(r *timing.Report) { r.Facts.Options = "impl(portable)" }),
		"cannot show a slowdown of under about 30%":     change(func(r *timing.Report) { r.Results[0].Cycles, r.Results[1].Cycles = 0, 0 }),
		"rsa512 sign; the baseline timed other work":    change(func(r *timing.Report) { r.Results[1].WorkCode = "key-table" }),
		"md5 at 16 bytes; the baseline's figure is too": change(func(r *timing.Report) { r.Results[0].Spread = 0.15 }),
		"md5 at 99 bytes; there is no figure":           change(func(r *timing.Report) { r.Results[0].Bytes = 99 }),
	} {
		if status, said := judge(t, base, gatedRun(1, 0.004)); status != statusOK || !strings.Contains(said, want) {
			t.Errorf("status %d and %q, want %q", status, said, want)
		}
	}
}

func TestARetryKeepsTheSettledOrFasterFigure(t *testing.T) {
	base, lane, retried := gatedRun(1, 0.004), gatedRun(0.9, 0.004), gatedRun(0.8, 0.004)
	lane.Started, retried.Started = base.Started.Add(time.Minute), base.Started.Add(time.Hour)
	lane.Results[0].Add(timing.Busy)
	slow := lane.Results[1].Rate
	keepBest(&lane, retried, base)
	if first := lane.Results[0]; first.Rate != retried.Results[0].Rate || !first.Has(timing.Remeasured) || lane.Results[1].Rate != slow {
		t.Errorf("got %+v", lane.Results)
	}
}
