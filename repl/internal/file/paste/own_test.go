package paste

import (
	"fmt"
	"strings"
	"testing"

	"sslspeed/repl/internal/file/report"
	"sslspeed/timing"
)

const ownText = `[tuned] Doing md5 90 times on 64 size blocks: 90 md5's in 0.04s
[system] Doing md5 70 times on 64 size blocks: 70 md5's in 0.04s
[system] Doing rc4 70 times on 8 size blocks: 70 rc4's in 0.04s
sslspeed 1.2.0 (its own kernels, not OpenSSL's)
built on: 2026-01-05T10:00:00Z
options:bn(64,64) impl(tuned)
compiler: go1.26 linux/amd64
processor: Example(R) Core (aes sse4.1)
lane: tuned
method: sweep, the ninth decile of short slices; elapsed time; the sum of 3 workers; decrypting
timing function used: monotonic
The 'numbers' are in 1000s of bytes per second processed.
type              8 bytes     64 bytes
md5              9000.00       150.00k
aes-128 cbc            -       250.00k
md2                    -            -
                  sign    verify    sign/s verify/s
rsa-pss 2048 bits         - 0.000050s        -  20000.0
rsa 15360 bits 40.000000s 0.500000s    0.025      2.0

OpenSSL 3.0.2 (as set out by sslspeed)
lane: system
type              8 bytes
rc4                 5.00k
rc4 decrypt         6.00k

Ratios of run 2 (system) to run 1 (tuned); ~ is within the noise.
  ratio  8B
    md5   -
`

func TestOwnText(t *testing.T) {
	check(t, []example{{name: "cells", text: ownText, want: `md5 hash: 8=9000 64=150000
aes-128-cbc decrypt: 8=unavailable 64=250000
md2 hash: 8=unavailable 64=unavailable
rsa-pss2048: sign=unavailable verify=20000
rsa15360: sign=0.025 verify=2
--
rc4 encrypt: 8=5000
rc4 decrypt: 8=6000`}})
	runs, _ := Read([]byte(ownText))
	checkReports(t, runs, []timing.Report{
		{Source: "tuned", Origin: timing.Own, Method: timing.Sweep, Clock: timing.Wall, Workers: 3, Facts: timing.Facts{
			Program: "sslspeed", Version: "1.2.0", Built: "2026-01-05T10:00:00Z", Options: "bn(64,64) impl(tuned)",
			Compiler: "go1.26 linux/amd64", Timer: "monotonic", Processor: "Example(R) Core", Features: []string{"aes", "sse4.1"},
		}},
		{Source: "system", Origin: timing.Pasted, Facts: timing.Facts{Program: "OpenSSL", Version: "3.0.2"}},
	})
}

// checkReports compares all but the results.
func checkReports(t *testing.T, got, want []timing.Report) {
	t.Helper()
	describe := func(runs []timing.Report) (text string) {
		for _, run := range runs {
			run.Results = nil
			text += fmt.Sprintf("%+v\n", run)
		}
		return text
	}
	if describe(got) != describe(want) {
		t.Errorf("read\n%swant\n%s", describe(got), describe(want))
	}
}

func TestMarkdownReadsBack(t *testing.T) {
	cell := func(id, label, operation string, size int, rate float64) timing.Result {
		c := timing.Case{Algorithm: timing.Algorithm(id), Operation: timing.Operation(operation), Bytes: size}
		return timing.Result{Case: c, Label: label, Status: timing.OK, Rate: rate, Spread: 0.05}
	}
	runs := []timing.Report{
		{Source: "tuned", Origin: timing.Own, Method: timing.Sweep, Clock: timing.CPU, Facts: timing.Facts{Program: "sslspeed", Version: "1.2.0", Cores: 2, Features: []string{"aes"}},
			Results: []timing.Result{cell("des-ede3-cbc", "des ede3", "decrypt", 1, 12.5), cell("rsa512", "", "sign", 0, 12345)}},
		{Source: `a|b\ <i> @c #1`, Origin: timing.Pasted, Workers: 2, Command: "openssl speed -multi 2", Facts: timing.Facts{Compiler: "cc -D_A_=*"},
			Results: []timing.Result{cell("des-ede3-cbc", "des ede3", "decrypt", 1, 1234e6), cell("odd_[row]", "odd_[row]", "", 64, 5e3), cell("rsa512", "", "sign", 0, 0.02)}},
	}
	for _, want := range [][]timing.Report{runs, runs[:1], runs[1:]} {
		var text strings.Builder
		if err := report.Markdown(&text, want); err != nil {
			t.Fatal(err)
		}
		check(t, []example{{name: "cells", text: text.String(), want: summary(want)}})
		got, _ := Read([]byte(text.String()))
		checkReports(t, got, want)
	}
}
