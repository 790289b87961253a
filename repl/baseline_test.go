package repl

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sslspeed/repl/internal/fixture"
	"sslspeed/timing"
)

func gatedRun(pace, spread float64) timing.Report {
	report := fixture.Report("tuned", pace, []timing.Task{
		{Case: timing.Case{Algorithm: "md5", Operation: "hash", Bytes: 16}}, {Case: timing.Case{Algorithm: "rsa512", Operation: "sign"}},
	})
	for i := range report.Results {
		report.Results[i].Spread = spread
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
	gate := baselineGate{name: "main.json", gates: true, percent: 5, reports: []timing.Report{base}}
	status := s.statusOf("speed", gate.verdict(s, []timing.Report{now}))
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
		"within a noisy baseline's doubt":   {0.1, 0.85, 0.004, statusOK},
		"slower":                            {0.004, 0.9, 0.004, statusRegression},
		"slower than a pasted figure":       {0, 0.9, 0, statusRegression},
		"slower on a noisy machine":         {0.004, 0.85, 0.5, statusRegression},
	} {
		status, said := judge(t, gatedRun(1, test.baseSpread), gatedRun(test.pace, test.spread))
		if status != test.want || (said == "") != (status == statusOK) {
			t.Errorf("%s: status %d, %q", name, status, said)
		}
	}
}

func TestGateNamesOnlyTheSlowerCells(t *testing.T) {
	now := gatedRun(1, 0.004)
	now.Results[1].Rate /= 2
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
