package format

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"sslspeed/timing"
)

func writeCSV(w io.Writer, reports []timing.Report) error {
	header := []string{"run", "source", "algorithm", "operation", "bytes", "rate", "spread", "status", "kernel"}
	if len(reports) > 1 {
		header = append(header, "ratio", "low", "high")
	}
	rows := [][]string{append(header, "flags", "note")}
	ratios := ratiosByLane(reports)
	for lane, report := range reports {
		for _, r := range report.Results {
			row := []string{
				strconv.Itoa(lane + 1), inert(report.Source), inert(string(r.Algorithm)), inert(string(r.Operation)),
				number(float64(r.Bytes), 0), number(r.Rate, 2), number(r.Spread, 4), string(r.Status), inert(r.Kernel),
			}
			if ratio := ratios[lane][r.Case]; len(reports) > 1 {
				row = append(row, number(ratio.Value, 4), number(ratio.Low, 4), number(ratio.High, 4))
			}
			rows = append(rows, append(row, doubts(r), inert(r.Note)))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func ratiosByLane(reports []timing.Report) []map[timing.Case]timing.Ratio {
	ratios := make([]map[timing.Case]timing.Ratio, len(reports))
	sections := timing.Pivot(reports).Sections
	for lane := range reports {
		ratios[lane] = map[timing.Case]timing.Ratio{}
		for _, section := range sections {
			for _, row := range section.Rows {
				for _, cell := range row.Cells[lane] {
					if lane == 0 && cell.Rate > 0 {
						cell.Ratio.Value = 1
					}
					ratios[lane][cell.Case] = cell.Ratio
				}
			}
		}
	}
	return ratios
}

// number is empty for zero, and otherwise has the given decimals or four figures, whichever shows more.
func number(value float64, decimals int) string {
	if value == 0 {
		return ""
	}
	if decimals > 0 {
		decimals = max(decimals, 3-int(math.Floor(math.Log10(value))))
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func doubts(r timing.Result) string {
	var words []string
	if r.Noisy() {
		words = append(words, "noisy")
	}
	if r.Shared {
		words = append(words, "shared")
	}
	return strings.Join(words, " ")
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		return "'" + text
	}
	return text
}
