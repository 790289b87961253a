// Package reference holds a few runs of OpenSSL that people published long ago, so that there is
// always something to compare with.
package reference

import (
	"slices"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/release"
	"sslspeed/repl/internal/work"
	"sslspeed/timing"
)

type run struct {
	name   string
	method timing.Method
	clock  timing.Clock
	facts  timing.Facts
	sizes  []int
	rows   []row
}

type row struct {
	algorithm timing.Algorithm
	rates     rates
}

// rates are bytes per second at each size, or signatures and verifications per second.
type rates []float64

// Names lists the references.
func Names() []string {
	var names []string
	for _, r := range runs() {
		names = append(names, r.name)
	}
	return names
}

// Named returns a reference by its name, which is also its Source.
func Named(name string) (timing.Report, bool) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return timing.Report{}, false
	}
	r := runs()[i]
	report := timing.Report{Source: name, Origin: timing.Pasted, Method: r.method, Clock: r.clock, Facts: r.facts}
	for _, row := range r.rows {
		report.Results = append(report.Results, r.results(row)...)
	}
	return report, true
}

func (r run) results(row row) []timing.Result {
	a, _ := algos.Find(string(row.algorithm))
	results := make([]timing.Result, len(row.rates))
	for i, rate := range row.rates {
		c := timing.Case{Algorithm: row.algorithm}
		operations := a.Usual(false)
		if a.PublicKey() {
			c.Operation = timing.Operation(operations[i])
		} else {
			c.Operation, c.Bytes = timing.Operation(operations[0]), r.sizes[i]
		}
		results[i] = timing.Result{Case: c, Label: a.Label(), Status: timing.OK, Rate: rate}
		work.Set(&results[i], release.Parse(r.facts.Program, r.facts.Version).Work(row.algorithm, release.Call{}))
	}
	return results
}
