package reference

import (
	"slices"
	"testing"

	"sslspeed/algos"
	"sslspeed/timing"
)

func TestEveryRowIsWholeAndInTheCatalogue(t *testing.T) {
	for _, r := range runs() {
		for _, row := range r.rows {
			a, ok := algos.Find(string(row.algorithm))
			if !ok || timing.Algorithm(a.ID()) != row.algorithm {
				t.Fatalf("%s: %s is not an id", r.name, row.algorithm)
			}
			want := len(r.sizes)
			if a.PublicKey() {
				want = 2
			}
			if len(row.rates) != want || slices.Min(row.rates) <= 0 {
				t.Errorf("%s: %s has the rates %v", r.name, row.algorithm, row.rates)
			}
		}
	}
}

func TestNamed(t *testing.T) {
	for _, c := range []struct {
		name string
		cell timing.Case
		rate float64
	}{
		{"core2-q6600", timing.Case{Algorithm: "bf-cbc", Operation: "encrypt", Bytes: 16}, 86951110},
		{"core2-q6600", timing.Case{Algorithm: "rsa512", Operation: "verify"}, 39929.9},
		{"netbsd-base", timing.Case{Algorithm: "des-cbc", Operation: "encrypt", Bytes: 8}, 2459200},
		{"netbsd-package", timing.Case{Algorithm: "des-cbc", Operation: "encrypt", Bytes: 8192}, 9362290},
		{"netbsd-asm", timing.Case{Algorithm: "sha256", Operation: "hash", Bytes: 16}, 2093470},
		{"netbsd-noasm", timing.Case{Algorithm: "rsa1024", Operation: "verify"}, 1200.9},
	} {
		report, _ := Named(c.name)
		if !slices.ContainsFunc(report.Results, func(r timing.Result) bool { return r.Case == c.cell && r.Rate == c.rate }) {
			t.Errorf("%s lacks %v at %v", c.name, c.cell, c.rate)
		}
	}
	if _, ok := Named("@core2-q6600"); ok {
		t.Error("a name with its @ was found")
	}
}
