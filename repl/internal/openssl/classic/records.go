package classic

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/timing"
)

// WriteRecords writes a report's -mr records.
func (s Style) WriteRecords(w io.Writer, report timing.Report) {
	for _, record := range s.records(report) {
		fmt.Fprintln(w, record)
	}
}

func (s Style) records(report timing.Report) []string {
	var records []string
	columns, rows := s.byteRows(report)
	// The parent process of -multi prints no sizes.
	if len(rows) > 0 && (s.Dialect == Native || report.Workers == 0) {
		header := "+H"
		for _, column := range columns {
			header += fmt.Sprintf(":%d", column.Bytes)
		}
		records = append(records, header)
	}
	for _, row := range rows {
		if !fitsRecord(row.Algorithm) {
			continue
		}
		record := fmt.Sprintf("+F:%d:%s", s.index(row.Algorithm), strings.ReplaceAll(row.Label, ":", " "))
		for _, cell := range row.Cells[0] {
			record += ":" + recordValue(cell.Rate, 2)
		}
		records = append(records, record)
	}
	for _, row := range keyRows(report) {
		if row.hasRecord() {
			records = append(records, s.keyRecord(row))
		}
	}
	return records
}

// fitsRecord reports whether an id is free of the colon that parts a record's fields.
func fitsRecord(id timing.Algorithm) bool { return !strings.Contains(string(id), ":") }

// hasRecord reports whether OpenSSL has a number for the row, by which alone a record names it.
func (row keyRow) hasRecord() bool {
	return row.own && slices.Contains(row.table.members, string(row.algorithm.ID()))
}

// WithoutRecords lists the rows of a report that -mr has no record for.
func WithoutRecords(report timing.Report) []string {
	var ids []string
	for _, r := range report.Results {
		if r.Shape() == timing.Sized && !fitsRecord(r.Algorithm) {
			ids = append(ids, string(r.Algorithm))
		}
	}
	for _, row := range keyRows(report) {
		if !row.hasRecord() {
			ids = append(ids, string(row.algorithm.ID()))
		}
	}
	return slices.Compact(ids)
}

// recordValue leaves an empty cell's field empty, which no script can take for a rate.
func recordValue(value float64, decimals int) string {
	if value == 0 {
		return ""
	}
	return decimal(value, decimals, 1)
}

func (s Style) keyRecord(row keyRow) string {
	a := row.algorithm
	index := slices.Index(row.table.members, string(a.ID()))
	if s.Dialect == V3 && a.Family() == algos.DSA {
		index = (index + len(row.table.members) - 1) % len(row.table.members) // 3.2 dropped the first, dsa512
	}
	record := fmt.Sprintf("+F%d:%d", row.table.record, index)
	if a.Bits() > 0 {
		record += fmt.Sprintf(":%d", a.Bits())
	}
	if a.Family() == algos.EdDSA || a.ID() == "sm2" {
		record += ":" + a.Curve()
	}
	for _, rate := range row.rates {
		record += ":" + recordValue(rate, 6)
	}
	if rate := row.rates[0]; len(row.rates) == 1 && rate > 0 {
		record += ":" + recordValue(1/rate, 6)
	}
	return record
}

// WriteChildren writes what the parent process of -multi does before its table: each worker's own records.
func (s Style) WriteChildren(w io.Writer, report timing.Report, steps []timing.Step) {
	for worker := range report.Workers {
		fmt.Fprintf(w, "Forked child %d\n", worker)
	}
	stepOf := map[timing.Case]timing.Step{}
	for _, step := range steps {
		stepOf[step.Case] = step
	}
	for worker := range report.Workers {
		child := report
		child.Workers, child.Results = 0, slices.Clone(report.Results)
		for i, result := range child.Results {
			if step := stepOf[result.Case]; step.Ops > 0 {
				child.Results[i].Rate *= float64(step.Workers[worker]) / float64(step.Ops)
			}
		}
		for _, record := range s.records(child) {
			fmt.Fprintf(w, "Got: %s from %d\n", record, worker)
		}
	}
}
