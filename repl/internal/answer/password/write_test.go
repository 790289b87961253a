package password

import (
	"strings"
	"testing"
	"time"

	"sslspeed/themes"
	"sslspeed/timing"
)

func TestAdviceSaysWhereABudgetFallsShort(t *testing.T) {
	b := Budget{40 * time.Millisecond, 7 << 20}
	f := Finding{Alone: timing.Report{Source: "libexample 1.0", Origin: timing.Library}, Busy: timing.Report{Workers: 4}}
	for _, a := range Usual() {
		c := search(t, b, a, 1)
		f.Choices = append(f.Choices, c)
		rate := 1 / modelled(c.Algorithm, 1).Seconds()
		if a.ID() != "pbkdf2-sha256" {
			f.Alone.Results = append(f.Alone.Results, timing.Result{Case: Case(c.Algorithm), Rate: rate})
			f.Busy.Results = append(f.Busy.Results, timing.Result{Case: Case(c.Algorithm), Rate: 3 * rate})
		}
	}
	var got strings.Builder
	b.Advise(&got, []Finding{f}, themes.Theme{}, 120)
	want := `The strongest parameters for 40 ms and 7.0 MiB, on libexample 1.0

hash           parameters          time    memory  logins/s  on 4 cores
argon2id       m=7168,t=21,p=1    38 ms   7.0 MiB      26.1        78.2
scrypt         n=4096,r=8,p=5     34 ms   4.0 MiB      29.1        87.2
bcrypt         cost=9             26 ms         -      39.1         117
pbkdf2-sha256  not measured

scrypt is below OWASP's minimum of n=8192,r=8,p=10, which would take about 138 ms and 8.0 MiB here.
bcrypt is below OWASP's minimum of cost=10, which would take about 51 ms here.

The time and the memory are those of one login, on one core. The hashes are in OWASP's order of preference.
`
	if got.String() != want {
		t.Errorf("got\n%s", got.String())
	}
}
