package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"sslspeed/repl/internal/openssl/release"
	"sslspeed/timing"
)

// lane makes a report of 16-byte cells from pairs of a label and a rate.
func lane(source string, cells ...any) timing.Report {
	r := timing.Report{Source: source, Origin: timing.Pasted}
	for pair := range slices.Chunk(cells, 2) {
		c := timing.Case{Algorithm: timing.Algorithm(fmt.Sprint(pair[0])), Operation: "encrypt", Bytes: 16}
		r.Results = append(r.Results, timing.Result{Case: c, Status: timing.OK, Rate: float64(pair[1].(int))})
	}
	return r
}

// raced makes a lane our own, with steady samples and the given kernels.
func raced(r timing.Report, kernels ...string) timing.Report {
	r.Origin, r.Started = timing.Own, time.Unix(1, 0)
	for i := range r.Results {
		r.Results[i].Kernel = kernels[i]
		for visit := range 5 {
			r.Results[i].Samples = append(r.Results[i].Samples, timing.Sample{Visit: visit, Ops: int64(r.Results[i].Rate), CPU: time.Second})
		}
	}
	return r
}

func explain(lanes ...timing.Report) Explanation { return Explain(timing.Pivot(lanes)) }

func TestMoreWorkersOnOneKernelAreNotNoise(t *testing.T) {
	one, two := raced(lane("one", "a", 100), "k"), raced(lane("two", "a", 200), "k")
	one.Workers, two.Workers = 1, 2
	if got, want := explain(one, two).Verdicts[0], "two is 2.0× faster on a than one (95% interval 1.98× to 2.0×)."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestVerdicts(t *testing.T) {
	base := lane("old", "a", 100, "b", 100)
	for _, c := range []struct {
		base, other timing.Report
		want        string
	}{
		{base, lane("new", "a", 200, "b", 800), "new is 4.0× faster overall than old; most on b (8.0×), least on a (2.0×)."},
		{base, lane("new", "a", 25, "b", 101), "new is 1.99× slower overall than old; most on a (4.0×), level on b."},
		{base, lane("new", "a", 50, "b", 3200), "new is 4.0× faster overall than old; most on b (32×), but slower on a (2.0×)."},
		{base, lane("new", "a", 105, "b", 105), "new is level with old overall: 1.05× is within the noise of single runs."},
		{base, lane("new", "a", 50, "b", 200), "new is level with old overall: 1.00× is within the noise of single runs; but it is faster on b (2.0×) and slower on a (2.0×)."},
		{base, lane("old", "b", 150), "old (2) is 1.50× faster on b than old (1)."},
		{base, lane("new", "c", 1), "new and old have no cell in common."},
		{raced(lane("x", "a", 100), "k"), raced(lane("y", "a", 105), "l"), "y is 1.05× faster on a than x (95% interval 1.04× to 1.06×)."},
		{raced(lane("x", "a", 100), "k"), raced(lane("y", "a", 105), "k"), "y ran the same kernels as x, so any difference is noise."},
		{raced(lane("x", "a", 100, "b", 900), "k", "l"), raced(lane("y", "a", 100, "b", 100), "k", "m"),
			"y is 3.0× slower overall than x; most on b (9.0×). Both ran the same kernel for a."},
	} {
		if got := explain(c.base, c.other).Verdicts[0]; got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	gcm := func(version string) func(*timing.Report) {
		return func(r *timing.Report) {
			r.Results[0].Work = release.Parse("OpenSSL", version).Work("aes-128-gcm", release.Call{EVP: true})
		}
	}
	unchanged := func(*timing.Report) {}
	for _, c := range []struct {
		first, second func(*timing.Report)
		want          string // part of the only warning, or nothing for none
	}{
		{unchanged, unchanged, ""},
		{gcm("1.1.1"), gcm("3.0.2"), ""},
		{gcm("1.1.1"), gcm("3.5.0"), "x timed one endless message, with no nonce and no tag; y timed a new key"},
		{func(r *timing.Report) { r.Results[0].Work = "our own words" }, gcm("3.5.0"), "for each message; x did not"},
		{func(r *timing.Report) { r.Results[0].Algorithm = "hmac-md5" }, func(r *timing.Report) { r.Results[0].Algorithm = "hmac-sha256" }, "HMAC-MD5 in x"},
		{unchanged, func(r *timing.Report) { r.Command = "openssl speed -engine afalg" }, "In y, rates were divided by CPU time"},
		{unchanged, func(r *timing.Report) { r.Command, r.Clock = "openssl speed -engine afalg", timing.Wall }, ""},
		{func(r *timing.Report) { r.Workers = 4 }, unchanged, "The figures of x are summed"},
		{func(r *timing.Report) { r.Workers = 4 }, func(r *timing.Report) { r.Workers = 8 }, "not the same number of workers"},
		{func(r *timing.Report) { r.Clock = timing.CPU }, func(r *timing.Report) { r.Clock = timing.Wall }, "wall time in y"},
		{func(r *timing.Report) { r.Method = timing.Sweep }, unchanged, "The sweep in x"},
		{func(r *timing.Report) { r.Origin = timing.Own }, unchanged, "sslspeed's own kernels"},
	} {
		x, y := lane("x", "a", 1), lane("y", "a", 2)
		c.first(&x)
		c.second(&y)
		got := explain(x, y).Warnings
		if len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestText(t *testing.T) {
	x, y := lane("x", "a", 100, "b", 100), lane("y", "a", 370, "c", 5)
	x.Facts = timing.Facts{Compiler: "cc -Wall -O2", Options: "bn(64,64)", Features: []string{"aes"}}
	y.Facts = timing.Facts{Compiler: "cc -Wall -pipe -O3 -DAES_ASM -DSHA1_ASM", Options: "bn(64,64)", Features: []string{"aes", "sha"}}
	y.Stopped = true
	y.Results = append(y.Results, timing.Result{Case: timing.Case{Algorithm: "a", Operation: "encrypt", Bytes: 64}, Status: timing.OK, Rate: 1})
	var got strings.Builder
	explain(x, y).WriteText(&got, 40)
	const want = `y is 3.7× faster on a than x.

What differs
  compiler   x: -O2
             y: -DAES_ASM -DSHA1_ASM -O3
             -pipe
  features   x: nothing extra
             y: sha

Read with care
  ! Measuring was stopped early in y.

Not compared
  - No figure in x for c; nor for
    messages of 64 bytes.
  - No figure in y for b.
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", got.String(), want)
	}
}

func TestALargeComparisonStaysShort(t *testing.T) {
	var lanes []timing.Report
	for i := range 5 {
		var cells []any
		for row := range 200 {
			if row%5 != i {
				cells = append(cells, fmt.Sprint("row", row), 100+i*row)
			}
		}
		lanes = append(lanes, lane(fmt.Sprint("lane", i), cells...))
	}
	var text strings.Builder
	explain(lanes...).WriteText(&text, 80)
	lines := strings.Split(text.String(), "\n")
	if len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > 80 }) {
		t.Errorf("too long or too wide:\n%s", text.String())
	}
}

func TestTimes(t *testing.T) {
	for ratio, want := range map[float64]string{123.4: "123×", 9.96: "10×", 3.66: "3.7×", 1.044: "1.04×", 0.5: "0.50×", 0.0312: "0.031×", 0.00002: "0.000020×"} {
		if got := Times(ratio); got != want {
			t.Errorf("Times(%v) = %s, want %s", ratio, got, want)
		}
	}
}
