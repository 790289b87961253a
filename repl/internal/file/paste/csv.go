package paste

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// longestRow is far more than a row of ours. A longer line is not one.
const longestRow = 1 << 14

// sheet reads our CSV, also as a spreadsheet saves it again.
type sheet struct {
	out       *harvest
	separator rune
	columns   map[string]int
	point     string // the decimal mark, once some number has shown it
	buffer    *bufio.Reader

	runs map[string]int // by the run column, or else the source, to the place in out.runs
}

// readCSV reports whether the text has our CSV's header, and if so reads the rows under it.
func readCSV(text string, out *harvest) bool {
	s := &sheet{out: out, buffer: bufio.NewReader(nil)}
	number := 0
	for line := range strings.Lines(text) {
		number++
		text = text[len(line):]
		switch {
		case out.full():
			return true
		case s.readHeader(line):
			s.runs, s.point = map[string]int{}, s.decimalMark(text)
		case s.columns != nil:
			s.readRow(s.split(line), number)
		}
	}
	return s.columns != nil
}

// split parses one line, so that a stray quote spoils no other.
func (s *sheet) split(line string) []string {
	if len(line) > longestRow || !strings.ContainsRune(line, s.separator) {
		return nil
	}
	s.buffer.Reset(strings.NewReader(line))
	reader := csv.NewReader(s.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = s.separator, true, s.separator != '\t'
	fields, _ := reader.Read() // a line that does not parse has too few fields, which is reported
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

func looksLikeHeader(line string) bool {
	if len(line) > longestRow || len(line) < len("algorithm,bytes,rate") {
		return false
	}
	return strings.Contains(line, "lgorithm") || strings.Contains(line, "LGORITHM")
}

func (s *sheet) readHeader(line string) bool {
	if !looksLikeHeader(line) {
		return false
	}
	trial := sheet{buffer: s.buffer}
	for _, trial.separator = range ",;\t|" {
		names := trial.split(strings.ToLower(line))
		if slices.ContainsFunc([]string{"algorithm", "operation", "bytes", "rate"}, func(name string) bool { return !slices.Contains(names, name) }) {
			continue
		}
		s.separator, s.columns = trial.separator, map[string]int{}
		for i, name := range slices.Backward(names) {
			s.columns[name] = i
		}
		return true
	}
	return false
}

// field returns a row's text in a column, without the apostrophe that kept it from being a formula.
func (s *sheet) field(row []string, column string) string {
	i, ok := s.columns[column]
	if !ok || i >= len(row) {
		return ""
	}
	if text, guarded := strings.CutPrefix(row[i], "'"); guarded && strings.IndexAny(text, "=+-@0123456789") == 0 {
		return text
	}
	return row[i]
}

// decimalMark looks down the rows for a number that can be read only one way.
func (s *sheet) decimalMark(rows string) string {
	const enough = 1000
	seen := 0
	for line := range strings.Lines(rows) {
		if seen++; seen > enough || looksLikeHeader(line) {
			break
		}
		row := s.split(line)
		for _, column := range []string{"rate", "spread", "ratio", "bytes"} {
			_, withPoint := readNumber(s.field(row, column), ".")
			if _, withComma := readNumber(s.field(row, column), ","); withPoint && !withComma {
				return "."
			} else if withComma && !withPoint {
				return ","
			}
		}
	}
	if s.separator == ',' {
		return "."
	}
	return ""
}

var spacing = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "'", " ", "’", " ", "−", "-")

// readNumber reads a number with the given decimal mark, and any usual grouping, exponent or percent sign.
func readNumber(text, point string) (float64, bool) {
	text, percent := strings.CutSuffix(spacing.Replace(text), "%")
	text, negative := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(text), "+"), "-")
	mantissa, exponent, scaled := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, point)
	whole = ungroup(ungroup(whole, " "), strings.Trim(".,", point))
	if !isInteger(whole+fraction) || scaled && exponent == "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(whole+"."+fraction+"e"+cmp.Or(exponent, "0"), 64)
	if negative {
		value = -value
	}
	if percent {
		value /= 100
	}
	return value, err == nil
}

// number reads a column. An empty one is zero.
func (s *sheet) number(row []string, column string) (float64, error) {
	text := s.field(row, column)
	if f := parseFigure(text); text == "" || f.valid && math.IsNaN(f.value) {
		return 0, nil
	}
	withPoint, pointFits := readNumber(text, ".")
	withComma, commaFits := readNumber(text, ",")
	switch {
	case pointFits && (!commaFits || withPoint == withComma || s.point == "."):
		return withPoint, nil
	case commaFits && (!pointFits || s.point == ","):
		return withComma, nil
	case pointFits:
		return 0, fmt.Errorf("%s %q could be %v or %v; save it without grouping its digits", column, text, withPoint, withComma)
	}
	return 0, fmt.Errorf("%s %q is not a number", column, clean.Line(text, maxLabel))
}

func (s *sheet) readRow(row []string, line int) {
	if len(row) < 3 || strings.Trim(strings.Join(row, ""), "-: ") == "" {
		return // a blank row, a rule or a remark
	}
	number, err := s.number(row, "run") // a spreadsheet may write 1 as 1.0
	var result timing.Result
	if err == nil {
		result, err = s.result(row)
	}
	if err != nil {
		s.out.omit(line, "%v", err)
		return
	}
	source := clean.Line(s.field(row, "source"), maxLabel)
	key := source
	if number != 0 {
		key = fmt.Sprint(number)
	}
	// Only our own runs name a kernel. An outside program's lane says which of its interfaces it called.
	own := result.Kernel != "" && result.Kernel != "evp" && result.Kernel != "direct"
	if run := s.out.addCell(s.runs, key, source, result, line); run != nil && own {
		run.Origin = timing.Own
	}
}

func (s *sheet) result(row []string) (timing.Result, error) {
	text := func(column string) string { return clean.Line(s.field(row, column), maxLabel) }
	result := named(text("algorithm"))
	result.Operation, result.Kernel = timing.Operation(strings.ToLower(text("operation"))), text("kernel")
	result.Note, result.Shared = clean.Line(s.field(row, "note"), maxFact), strings.Contains(text("flags"), "shared")
	result.Status = timing.Status(strings.ToLower(text("status")))
	// A row that ends at its rate may have been cut in the middle of it.
	if last := max(s.columns["algorithm"], s.columns["operation"], s.columns["bytes"], min(s.columns["rate"]+1, len(s.columns)-1)); last >= len(row) {
		return result, fmt.Errorf("the row has only %s", words.Count(len(row), "column"))
	}
	size, err := s.number(row, "bytes")
	if err != nil {
		return result, err
	}
	if result.Rate, err = s.number(row, "rate"); err != nil {
		return result, err
	}
	a, ok := algos.Find(string(result.Algorithm))
	switch {
	case result.Algorithm == "":
		return result, errors.New("the row names no algorithm")
	case size < 0 || size > maxBytes || size != math.Trunc(size), ok && a.PublicKey() != (size == 0) && a.ID() == algos.ID(result.Algorithm):
		return result, fmt.Errorf("%s: %q cannot be its size in bytes", result.Algorithm, text("bytes"))
	case result.Rate > 1e18 || result.Rate > 0 && result.Rate < 1e-9:
		return result, fmt.Errorf("%s: %q cannot be a rate", result.Algorithm, text("rate"))
	}
	result.Bytes = int(size)
	if spread, err := s.number(row, "spread"); err == nil && spread > 0 && spread < 10 {
		result.Spread = spread
	}
	switch result.Status {
	case timing.Skipped, timing.Failed, timing.Unavailable:
		result.Rate = 0
	case timing.OK, timing.Provisional, timing.Pending, "":
		if result.Status != timing.Provisional {
			result.Status = timing.OK
		}
		if result.Rate <= 0 {
			result = noFigure(result, cmp.Or(result.Note, "the row has no positive, finite rate"))
		}
	default:
		return result, fmt.Errorf("%s: %q is not a status, so the columns may have shifted", result.Algorithm, result.Status)
	}
	return result, nil
}

// named starts a result from an id of ours, or from the label of a row that had none.
func named(id string) timing.Result {
	if a, ok := algos.Find(id); ok && strings.EqualFold(id, string(a.ID())) {
		return timing.Result{Case: timing.Case{Algorithm: timing.Algorithm(a.ID())}, Label: a.Label()}
	}
	return timing.Result{Case: timing.Case{Algorithm: timing.Algorithm(id)}, Label: id}
}
