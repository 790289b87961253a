package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/timing"
)

// writeJSON puts each run and each result on a line of its own: indenting the samples too would
// triple the file.
func writeJSON(w io.Writer, reports []timing.Report) error {
	file := wireFile{Schema: schema, Creator: "sslspeed", Runs: mapped(reports, func(r timing.Report) wireRun {
		return wireRun{
			r.Source, string(r.Origin), r.Command, r.Started, string(r.Method), string(r.Clock), r.Workers, r.Stopped,
			wireFacts(r.Facts), mapped(r.Results, resultToWire),
		}
	})}
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	// No string can hold these, since its quotes are escaped.
	for _, start := range []string{`{"source":`, `{"algorithm":`} {
		data = bytes.ReplaceAll(data, []byte(start), []byte("\n"+start))
	}
	_, err = w.Write(append(data, '\n'))
	return err
}

func resultToWire(r timing.Result) wireResult {
	return wireResult{
		string(r.Algorithm), string(r.Operation), r.Bytes, r.Label, string(r.Status), r.Rate, r.Spread, r.Shared,
		r.Kernel, r.Work, r.Note, mapped(r.Samples, func(s timing.Sample) wireSample { return wireSample(s) }),
	}
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// LooksLikeJSON reports whether text is meant for ReadJSON.
func LooksLikeJSON(text string) bool {
	rest, opens := strings.CutPrefix(strings.TrimSpace(text), "{")
	return opens && strings.HasPrefix(strings.TrimSpace(rest), `"`)
}

// The table that shows reports is dense, so what a file may hold is bounded, far above any real run.
const (
	mostCells  = 1 << 20
	mostValues = 4 << 20
)

// ReadJSON reads an export or a saved run, of this schema or an earlier one.
func ReadJSON(data []byte) ([]timing.Report, error) {
	// An empty object costs three bytes to write and two hundred to hold.
	if values := bytes.Count(data, []byte(",")); values > mostValues || values > len(data)/5+16 {
		return nil, errors.New("it holds more values than any run does")
	}
	var file wireFile
	err := json.Unmarshal(data, &file)
	switch {
	case file.Schema > schema:
		return nil, fmt.Errorf("it has schema %d, from a newer sslspeed; this one reads up to %d", file.Schema, schema)
	case err != nil:
		return nil, fmt.Errorf("its JSON is damaged: %s", clean.Line(err.Error(), 200))
	case file.Schema < 1 || len(file.Runs) == 0:
		return nil, errors.New("it is JSON, but not a result of sslspeed")
	}
	reports := mapped(file.Runs, runFromWire)
	return reports, validate(reports)
}

func text(s string) string { return clean.Line(s, 4096) }

func runFromWire(r wireRun) timing.Report {
	facts := timing.Facts(r.Facts)
	for _, field := range []*string{&facts.Program, &facts.Version, &facts.Built, &facts.Options, &facts.Compiler, &facts.Timer, &facts.Processor, &facts.System} {
		*field = text(*field)
	}
	for i := range facts.Features {
		facts.Features[i] = text(facts.Features[i])
	}
	return timing.Report{
		Source: text(r.Source), Origin: timing.Origin(text(r.Origin)), Command: text(r.Command), Started: r.Started,
		Method: timing.Method(text(r.Method)), Clock: timing.Clock(text(r.Clock)), Workers: r.Workers, Stopped: r.Stopped,
		Facts: facts, Results: mapped(r.Results, resultFromWire),
	}
}

func resultFromWire(r wireResult) timing.Result {
	result := timing.Result{
		Case:  timing.Case{Algorithm: timing.Algorithm(text(r.Algorithm)), Operation: timing.Operation(text(r.Operation)), Bytes: r.Bytes},
		Label: text(r.Label), Kernel: text(r.Kernel), Work: text(r.Work), Status: timing.Status(r.Status), Note: text(r.Note),
		Rate: r.Rate, Spread: r.Spread, Shared: r.Shared,
	}
	if len(r.Samples) > 0 {
		result.Samples = mapped(r.Samples, func(s wireSample) timing.Sample { return timing.Sample(s) })
	}
	return result
}

// validate refuses what no run can have produced.
func validate(reports []timing.Report) error {
	const slowest, fastest = 1e-9, 1e18
	rows, columns := map[timing.Case]bool{}, map[timing.Case]bool{}
	for lane, report := range reports {
		for _, r := range report.Results {
			hasFigure := r.Status == timing.OK || r.Status == timing.Provisional
			switch {
			case r.Algorithm == "" || r.Operation == "" || r.Bytes < 0 || report.Workers < 0:
				return fmt.Errorf("run %d has a result that names no cell", lane+1)
			case !hasFigure && !slices.Contains([]timing.Status{timing.Skipped, timing.Unavailable, timing.Failed}, r.Status):
				return fmt.Errorf("run %d, %s: %q is no status", lane+1, r.Algorithm, text(string(r.Status)))
			case hasFigure != (r.Rate != 0), hasFigure && (r.Rate < slowest || r.Rate > fastest), r.Spread < 0, r.Spread > 100,
				slices.ContainsFunc(r.Samples, func(s timing.Sample) bool { return s.Ops < 0 || s.CPU < 0 || s.Wall < 0 }):
				return fmt.Errorf("run %d, %s: its figures are impossible for a cell that is %s", lane+1, r.Algorithm, r.Status)
			}
			rows[timing.Case{Algorithm: r.Algorithm, Operation: r.Operation}] = true
			columns[timing.Case{Operation: r.Operation, Bytes: r.Bytes}] = true
		}
	}
	if float64(len(rows))*float64(len(columns))*float64(len(reports)) > mostCells {
		return errors.New("it holds more cells than can be shown")
	}
	return nil
}
