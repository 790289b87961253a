package classic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sslspeed/repl/internal/fixture"
	"sslspeed/repl/internal/fixture/plans"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/timing"
)

// invent makes up the run of a command line, with each worker doing an equal share.
func invent(t *testing.T, dialect classic.Dialect, line string) (classic.Style, timing.Report, []timing.Step) {
	t.Helper()
	if dialect != classic.Native {
		line += " -compat " + string(dialect)
	}
	built := plans.Of(t, line)
	report := fixture.Report("tuned", 1, built.Tasks)
	report.Workers = built.Lanes[0].Report.Workers
	var steps []timing.Step
	for _, r := range report.Results {
		step := timing.Step{Case: r.Case, Label: r.Label, Duration: 2 * time.Second, Took: 2 * time.Second, Ended: true, Status: timing.OK}
		step.Ops = int64(2*r.Rate) / int64(max(r.Bytes, 1))
		if report.Workers > 0 {
			step.Workers = slices.Repeat([]int64{step.Ops / int64(report.Workers)}, report.Workers)
		}
		steps = append(steps, step)
	}
	return built.Style, report, steps
}

// The layouts of the two releases were checked against 1.1.1w and 3.6.5, line for line.
func TestDialects(t *testing.T) {
	for name, dialect := range map[string]classic.Dialect{"native": classic.Native, "1.1.1": classic.V111, "3": classic.V3} {
		var text strings.Builder
		for _, line := range []string{
			"-bytes 16",
			"-bytes 16,16384 -evp aes-256-gcm -evp ChaCha20-Poly1305 -evp SHA256 -evp rmd160 -hmac SHA1 -cmac aes128",
			"-bytes 16 -multi 2 -evp aes-128-gcm md5 rsa1024 ecdhp256",
		} {
			style, report, steps := invent(t, dialect, line)
			fmt.Fprintf(&text, "=== %s\n", line)
			for _, step := range steps {
				fmt.Fprintf(&text, "%s: %s| %s %s\n", dialect.Doing(step), dialect.Done(step), dialect.DoingRecord(step), dialect.DoneRecord(step, step.Ops))
			}
			style.WriteChildren(&text, report, steps)
			style.WriteText(&text, report)
			style.WriteRecords(&text, report)
		}
		fixture.Golden(t, name+".golden", text.String())
	}
}

var dialects = []classic.Dialect{classic.Native, classic.V111, classic.V3}

func lastLine(style classic.Style, report timing.Report) []string {
	var text strings.Builder
	style.WriteText(&text, report)
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	return strings.Fields(lines[len(lines)-1])
}

func TestExtremeRatesStayApartAndAboveZero(t *testing.T) {
	for _, dialect := range dialects {
		style, report, _ := invent(t, dialect, "-bytes 16,64,256,1024 -cmac camellia-256-cbc")
		report.Results[0].Rate, report.Results[1].Rate, report.Results[2].Rate = 9e14, 8e14, 0.0031
		fixture.Empty(&report.Results[3], timing.Failed, "")
		want := []string{"cmac(camellia-256-cbc)", "900000000000.00k", "800000000000.00k", "0.0031", "-"}
		if got := lastLine(style, report); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", dialect, got)
		}
		style, report, _ = invent(t, dialect, "dsa2048")
		report.Results[0].Rate, report.Results[1].Rate = 0.004, 5e9
		if got := lastLine(style, report); len(got) != 7 || got[3] != "250.000000s" || got[5] != "0.0040" || got[6] != "5000000000.0" {
			t.Errorf("%q: got %q", dialect, got)
		}
	}
}

func TestStepsKeepLargeCountsAndShortTimes(t *testing.T) {
	step := timing.Step{
		Case: timing.Case{Algorithm: "md5", Operation: "hash", Bytes: 16}, Label: "md5", Status: timing.OK,
		Duration: time.Millisecond, Took: 40 * time.Nanosecond, Ops: 5e9,
	}
	for _, dialect := range dialects {
		if got := dialect.DoingRecord(step) + " " + dialect.DoneRecord(step, step.Ops); got != "+DT:md5:1:16 +R:5000000000:md5:0.00000004" {
			t.Errorf("%q: got %s", dialect, got)
		}
	}
}

func TestRecordsLeaveAnEmptyCellEmpty(t *testing.T) {
	style, report, _ := invent(t, classic.Native, "-bytes 16,17 des-cbc")
	report.Results[0].Rate, report.Results[0].Label, report.Results[1].Label = 1, "des:cbc", "des:cbc"
	fixture.Empty(&report.Results[1], timing.Unavailable, "")
	var text strings.Builder
	style.WriteRecords(&text, report)
	if text.String() != "+H:16:17\n+F:8:des-cbc:1.00:\n" {
		t.Errorf("got %q", text.String())
	}
}
