package paste

import (
	"cmp"
	"html"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// The first cells of the tables in our Markdown report.
const (
	markdownBytes = "MB/s"
	markdownKeys  = "ops/s"
	markdownFacts = "Run"
)

// markdownReader reads back what package report wrote, to the four digits that it has.
type markdownReader struct {
	out     *harvest
	columns []timing.Column  // of the table of figures that is open
	lanes   []*timing.Report // by cell, in the table of facts that is open
	named   bool             // the second cell of a row is its lane

	runs  map[string]int // by lane, in the current report; to the place in out.runs
	found bool
}

// readMarkdown reports whether the text has the tables of our Markdown report, and if so reads them.
func readMarkdown(text string, out *harvest) bool {
	if !strings.Contains(text, markdownBytes) && !strings.Contains(text, markdownKeys) {
		return false
	}
	// Other people's tables have such headers too. They are none of ours unless the report says so.
	if !strings.Contains(text, "sslspeed") && !strings.Contains(text, "not measured here") && !strings.Contains(text, "own speed command") {
		return false
	}
	m := &markdownReader{out: out}
	for line, cells := range tableRows(text) {
		switch {
		case out.full():
			return true
		case len(cells) < 2:
			m.columns, m.lanes = nil, nil
		case m.readHeader(cells), strings.Trim(cells[0], ":-") == "":
		case m.columns != nil:
			m.readFigures(cells, line)
		case m.lanes != nil:
			m.readFact(cells)
		}
	}
	return m.found
}

var (
	escaped     = regexp.MustCompile(`\\([[:punct:]])`)
	escapedBars = strings.NewReplacer(`\\`, "&#92;", `\|`, "&#124;")
)

// tableRows yields the cells of each line but the blank ones, and none for a line outside a table.
func tableRows(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if line = strings.Trim(line, "> \t\n"); line == "" {
				continue
			}
			var cells []string
			if len(line) <= 8*longestRow && line[0] == '|' {
				// The closing bar leaves an empty last piece. Without one, that piece may be cut short.
				cells = strings.Split(escapedBars.Replace(line[1:]), "|")
				cells = cells[:len(cells)-1]
			}
			for i, cell := range cells {
				cells[i] = clean.Line(html.UnescapeString(escaped.ReplaceAllString(cell, "$1")), maxFlags)
			}
			if !yield(number, cells) {
				return
			}
		}
	}
}

func (m *markdownReader) readHeader(cells []string) bool {
	if cells[0] == markdownFacts && m.runs != nil {
		m.beginFacts(cells[1:])
		return true
	}
	if cells[0] != markdownBytes && cells[0] != markdownKeys {
		return false
	}
	m.columns, m.lanes, m.named = nil, nil, cells[1] == "run"
	var columns []timing.Column
	for _, name := range cells[m.firstFigure():] {
		column := timing.Column{Operation: timing.Operation(columnOperation(name))}
		if size, unit, _ := strings.Cut(name, " "); cells[0] == markdownBytes {
			column = timing.Column{Bytes: parseSize(size)}
			if unit != "bytes" && unit != "byte" {
				return true
			}
		}
		if column == (timing.Column{}) {
			return true
		}
		columns = append(columns, column)
	}
	if m.columns = columns; m.runs == nil {
		m.runs, m.found = map[string]int{}, true
	}
	return true
}

func (m *markdownReader) firstFigure() int {
	if m.named {
		return 2
	}
	return 1
}

func (m *markdownReader) readFigures(cells []string, line int) {
	label, lane := clean.Line(cells[0], maxLabel), ""
	if len(cells) != m.firstFigure()+len(m.columns) {
		m.out.omit(line, "%s: %s for %s", label, words.Count(len(cells)-m.firstFigure(), "figure"), words.Count(len(m.columns), "column"))
		return
	}
	if m.named {
		lane = clean.Line(cells[1], maxLabel)
	}
	for i, column := range m.columns {
		text, _, _ := strings.Cut(cells[m.firstFigure()+i], " ")
		result := markdownCell(label, column)
		rate, ok := readNumber(strings.TrimPrefix(text, "†"), ".")
		switch {
		case text == "–":
			continue
		case text == string(timing.Failed):
			result.Status = timing.Failed
		case !ok || rate < 1e-12 || rate > 1e12:
			m.out.omit(line, "%s: %q is not a rate", label, clean.Line(text, maxLabel))
			continue
		case column.Bytes > 0:
			result.Rate = math.Round(rate*1e12) / 1e6 // without the binary fraction's dust
		default:
			result.Rate = rate
		}
		m.out.addCell(m.runs, lane, lane, result, line)
	}
}

func markdownCell(name string, column timing.Column) timing.Result {
	label, decrypts := strings.CutSuffix(name, " (decrypt)")
	result := named(label)
	result.Bytes, result.Operation, result.Status = column.Bytes, column.Operation, timing.OK
	if a, ok := algos.Find(label); ok && !a.PublicKey() && column.Bytes > 0 {
		result.Algorithm, result.Operation = timing.Algorithm(a.ID()), timing.Operation(a.Usual(decrypts)[0])
		result.Label = label
	}
	return result
}

// beginFacts ends the report's figures. It puts the runs in the order of the facts' columns, which
// are also all that names a single run.
func (m *markdownReader) beginFacts(lanes []string) {
	runs := m.out.runs[len(m.out.runs)-len(m.runs):]
	column := map[string]int{}
	for i, lane := range lanes {
		column[clean.Line(lane, maxLabel)] = i + 1
	}
	if _, single := m.runs[""]; single && len(runs) == 1 {
		runs[0].Source = cmp.Or(clean.Line(lanes[0], maxLabel), unnamed)
	}
	slices.SortStableFunc(runs, func(a, b timing.Report) int { return cmp.Compare(column[a.Source], column[b.Source]) })
	m.columns, m.runs, m.lanes = nil, nil, make([]*timing.Report, 1+len(lanes))
	for i := range runs {
		m.lanes[column[runs[i].Source]] = &runs[i]
	}
}

func (m *markdownReader) readFact(cells []string) {
	if len(cells) != len(m.lanes) {
		return
	}
	for i, run := range m.lanes[1:] {
		if run != nil {
			setReportFact(run, cells[0], cells[i+1])
		}
	}
}

func setReportFact(r *timing.Report, topic, value string) {
	switch topic {
	case "Figures":
		if strings.Contains(value, "sslspeed's own kernels") {
			r.Origin = timing.Own
		}
	case "Program":
		r.Facts.Program, r.Facts.Version, _ = strings.Cut(clean.Line(value, maxLabel), " ")
	case "Command":
		r.Command = value
	case "Processor":
		r.Facts.Processor = value
	case "Cores":
		r.Facts.Cores = parseSize(value)
	case "Features":
		r.Facts.Features = strings.Fields(value)
	case "System":
		r.Facts.System = value
	case "Built":
		r.Facts.Built = value
	case "Options":
		r.Facts.Options = value
	case "Compiler":
		r.Facts.Compiler = value
	case "Method":
		r.Method = methodNamed(value)
	case "Clock":
		r.Clock = clockIn(value)
	case "Timer":
		r.Facts.Timer = value
	case "Workers":
		r.Workers = parseSize(value)
	}
}

// clockIn finds the clock in the name of a timing function, or in our words for one.
func clockIn(name string) timing.Clock {
	switch name = strings.ToLower(name); {
	case name == "ftime", name == "gettimeofday", strings.Contains(name, "wall"), strings.Contains(name, "elapsed"):
		return timing.Wall
	case name == "times", name == "getrusage", strings.Contains(name, "cpu"):
		return timing.CPU
	}
	return ""
}
