// Package format picks the writer for each export format, and the reader for any file.
package format

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"sslspeed/repl/internal/file/bench"
	"sslspeed/repl/internal/file/csvrun"
	"sslspeed/repl/internal/file/jsonrun"
	"sslspeed/repl/internal/file/report"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// Format is a value of -format.
type Format string

// The formats.
const (
	Text     Format = "text"
	Records  Format = "mr"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "md"
	HTML     Format = "html"
	SVG      Format = "svg"
	Bench    Format = "bench"
)

// All lists the formats.
func All() []Format { return []Format{Text, Records, JSON, CSV, Markdown, HTML, SVG, Bench} }

// Flag is -format.
func Flag(chosen *Format) flags.Flag {
	return flags.Choice("format", "F", chosen, All(), "write "+strings.Join(flags.Strings(All()), ", "))
}

// ForPath picks a format by a file's extension. A file with none is text.
func ForPath(path string) (Format, error) {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if f, ok := map[string]Format{"": Text, "txt": Text, "log": Text, "markdown": Markdown, "htm": HTML}[extension]; ok {
		return f, nil
	}
	if f, err := flags.Choose(extension, All()); err == nil {
		return f, nil
	}
	return "", fmt.Errorf("no format has the extension .%s; use .txt, .json, .csv, .md, .html, .svg, .mr or .bench, or give -format", flags.Shown(extension))
}

// Write writes reports, comparing them if there are several. The style shapes text and records.
func (f Format) Write(w io.Writer, style classic.Style, reports []timing.Report) error {
	switch f {
	case JSON:
		return jsonrun.File{Reports: reports}.Write(w)
	case CSV:
		return csvrun.Write(w, reports)
	case Bench:
		return bench.Write(w, reports)
	case Markdown:
		return report.Markdown(w, reports)
	case HTML:
		return report.HTML(w, reports)
	case SVG:
		return report.SVG(w, reports)
	}
	buffered := bufio.NewWriter(w)
	if f == Records {
		for _, r := range reports {
			style.WriteRecords(buffered, r)
		}
	} else {
		writeText(buffered, style, reports)
	}
	return buffered.Flush()
}

// Explains reports whether the format has a place for warnings in words.
func (f Format) Explains() bool { return f == Markdown || f == HTML }

// Losses says what the format cannot hold of the reports, beyond what it never does.
func (f Format) Losses(reports []timing.Report) []string {
	if f != Records {
		return nil
	}
	var rows, losses []string
	for _, r := range reports {
		rows = append(rows, classic.WithoutRecords(r)...)
	}
	rows = slices.Compact(slices.Sorted(slices.Values(rows)))
	if len(rows) > 0 {
		losses = append(losses, fmt.Sprintf("-mr leaves out what it has no record for: %s; CSV and JSON hold every row", words.List(rows)))
	}
	if slices.ContainsFunc(reports, classic.Decrypting) {
		losses = append(losses, "-mr cannot say that its rows decrypt, so they will be read as encrypting")
	}
	return losses
}
