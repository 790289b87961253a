package report

import (
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sslspeed/timing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var writers = map[string]func(io.Writer, []timing.Report) error{"md": Markdown, "html": HTML, "svg": SVG}

func written(t *testing.T, format string, reports ...timing.Report) string {
	t.Helper()
	var text strings.Builder
	if err := writers[format](&text, reports); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// invented is a run with every kind of cell, whose rates are in proportion to pace.
func invented(source, kernel string, pace float64) timing.Report {
	r := timing.Report{
		Source: source, Origin: timing.Own, Command: "speed md5 des rsa", Started: time.Date(2026, 1, 5, 10, 0, 0, 0, time.UTC),
		Method: timing.Sweep, Clock: timing.CPU,
		Facts: timing.Facts{Program: "sslspeed", Version: "1.2.0", Processor: "Example 3000", Features: []string{"aes", kernel}, System: "linux/amd64", Cores: 2, Hertz: 3e9},
	}
	add := func(c timing.Case, label, work string, rate float64) {
		result := timing.Result{Case: c, Label: label, Kernel: kernel, Work: work, Status: timing.OK, Rate: rate, Spread: 0.004}
		for visit := range 4 {
			result.Samples = append(result.Samples, timing.Sample{Visit: visit, Ops: int64(rate * 1e3), CPU: time.Second})
		}
		r.Results = append(r.Results, result)
	}
	for i, size := range []int{16, 256, 8192} {
		add(timing.Case{Algorithm: "md5", Operation: "hash", Bytes: size}, "md5", "one message", pace*2e8*float64(i+1))
		add(timing.Case{Algorithm: "des-ede3-cbc", Operation: "decrypt", Bytes: size}, "des ede3", "one buffer", 3e7+1e6*float64(i))
	}
	add(timing.Case{Algorithm: "rsa15360", Operation: "sign"}, "", "", pace*0.004)
	add(timing.Case{Algorithm: "rsa15360", Operation: "verify"}, "", "", pace*1500)
	r.Results[0].Spread = 0.06
	r.Results[1] = timing.Result{Case: r.Results[1].Case, Label: "des ede3", Status: timing.Failed, Note: "a wrong answer"}
	return r
}

// modern is a run on a busy host that has a summary, with the installed library's share of one row.
func modern() timing.Report {
	r := invented("tuned", "vaes", 1)
	r.Facts.Features, r.Facts.Free, r.Results = []string{"aes", "clmul"}, 0.12, nil
	gcm := timing.Case{Algorithm: "aes-256-gcm", Operation: "encrypt", Bytes: 16384}
	for i, c := range []timing.Case{gcm, {Algorithm: "ecdhx25519", Operation: "derive"}} {
		rate := []float64{8.7e9, 35600}[i]
		r.Results = append(r.Results, timing.Result{
			Case: c, Label: string(c.Algorithm), Kernel: "vaes", Status: timing.OK,
			Rate: rate, Sustained: 0.7 * rate, Cycles: r.Facts.Hertz * c.PerOperation() / rate,
		})
	}
	r.Facts.Installed, r.Facts.InstalledRatios = "OpenSSL 3.0.19", map[timing.Case]timing.Ratio{gcm: {Value: 0.42, Low: 0.41, High: 0.43}}
	return r
}

func TestAReportOpensWithTheSummary(t *testing.T) {
	for format, table := range map[string]string{"md": "| MB/s", "html": "<h2>"} {
		got := written(t, format, modern())
		opening, _, _ := strings.Cut(got, table)
		for _, part := range []string{"69.6", "outruns a 50 Gbit/s link", "OpenSSL 3.0.19 reaches 42%", "sslspeed doctor"} {
			if !strings.Contains(opening, part) {
				t.Errorf("%s does not open with %q", format, part)
			}
		}
		if said := strings.Count(got, "expect about 70%"); said != 1 {
			t.Errorf("%s tells of the host's load %d times", format, said)
		}
	}
}

func TestNoChartHasOnlyOneBar(t *testing.T) {
	if page := written(t, "html", modern()); strings.Contains(page, `class="bars"`) {
		t.Error("a run with one row in each table has a bar chart")
	}
	if page := written(t, "html", modern(), modern()); strings.Count(page, `class="bars"`) != 2 {
		t.Error("a comparison lost its charts")
	}
}

func TestGolden(t *testing.T) {
	tuned, portable := invented("tuned", "avx2", 1), invented("portable", "go", 0.4)
	for name, reports := range map[string][]timing.Report{"run": {tuned}, "race": {tuned, portable}, "summary": {modern()}} {
		for format := range writers {
			path, got := filepath.Join("testdata", name+"."+format), written(t, format, reports...)
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			// A checkout on Windows may have changed the ends of lines, in the templates too.
			lines := strings.NewReplacer("\r\n", "\n").Replace
			if want, err := os.ReadFile(path); err != nil || lines(got) != lines(string(want)) {
				t.Errorf("%s differs (%v); if that is meant, run go test with -update. It is now\n%s", path, err, got)
			}
		}
	}
}

func TestOutsideTextStaysText(t *testing.T) {
	const text = "<script>x</script> ![a](http://b.example) | `c` @d &amp; \"quoted\x1b[31m\x00\n# f"
	r := invented(text, text, 1)
	r.Command, r.Facts.Processor, r.Facts.Compiler = text, text, text
	r.Results, r.Facts.InstalledRatios, r.Facts.Installed = append(r.Results, modern().Results...), modern().Facts.InstalledRatios, text
	r.Results = append(r.Results, timing.Result{Case: timing.Case{Algorithm: text, Operation: text}, Work: text, Note: text, Status: timing.OK, Rate: 1})
	for format, banned := range map[string][]string{
		"md":   {"<script", "![a]", "http://", " | `", "@d", "\n# f", "\x1b", "\x00"},
		"html": {"<script", `"quoted`, "\x00"},
		"svg":  {"<script", "\x1b", "\x00"},
	} {
		got := written(t, format, r, r) + written(t, format, r)
		for _, part := range banned {
			if strings.Contains(got, part) {
				t.Errorf("%s has %q", format, part)
			}
		}
	}
	if err := xml.Unmarshal([]byte(written(t, "svg", r, r)), new(struct{})); err != nil {
		t.Errorf("the SVG is not well formed: %v", err)
	}
}

func TestRunsWithoutFigures(t *testing.T) {
	blank := timing.Report{Results: []timing.Result{{Case: timing.Case{Algorithm: "md2", Bytes: 16}, Status: timing.Unavailable}}}
	for format, write := range writers {
		if err := write(io.Discard, []timing.Report{{}}); !errors.Is(err, errEmpty) {
			t.Errorf("%s of an empty run: %v", format, err)
		}
		if got := written(t, format, blank, timing.Report{}); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") {
			t.Errorf("%s has a number that is none:\n%s", format, got)
		}
	}
}

func TestGrouped(t *testing.T) {
	for value, want := range map[float64]string{1234567.8: "1,234,568", 999.96: "1,000", 99.996: "100.0", 1: "1.000", 0.001: "0.001000", 0.0000123456: "0.00001235"} {
		if got := grouped(value); got != want {
			t.Errorf("grouped(%v) = %s, want %s", value, got, want)
		}
	}
}

func TestEscapedTextBeginsNoList(t *testing.T) {
	for text, want := range map[string]string{"- a": `\- a`, "1. a": `1\. a`, "-O2": "-O2", "1.1.1w": "1.1.1w"} {
		if got := escape(text); got != want {
			t.Errorf("escape(%q) = %q, want %q", text, got, want)
		}
	}
}
