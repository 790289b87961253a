package paste

import (
	"testing"

	"sslspeed/repl/internal/fixture"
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
	runs, _ := read([]byte(ownText))
	fixture.CheckReports(t, runs, []timing.Report{
		{Source: "tuned", Origin: timing.Own, Method: timing.Sweep, Clock: timing.Wall, Workers: 3, Facts: timing.Facts{
			Program: "sslspeed", Version: "1.2.0", Built: "2026-01-05T10:00:00Z", Options: "bn(64,64) impl(tuned)",
			Compiler: "go1.26 linux/amd64", Timer: "monotonic", Processor: "Example(R) Core", Features: []string{"aes", "sse4.1"},
		}},
		{Source: "system", Origin: timing.Pasted, Facts: timing.Facts{Program: "OpenSSL", Version: "3.0.2"}},
	})
}
