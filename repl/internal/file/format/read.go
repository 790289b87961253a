package format

import (
	"context"

	"sslspeed/repl/internal/file/csvrun"
	"sslspeed/repl/internal/file/harvest"
	"sslspeed/repl/internal/file/jsonrun"
	"sslspeed/repl/internal/file/paste"
	"sslspeed/repl/internal/file/report"
	"sslspeed/timing"
)

// Read returns the runs in a file of any format, in order, and what it had to leave out.
func Read(ctx context.Context, data []byte) ([]timing.Report, []harvest.Omission, error) {
	text := harvest.Decode(data)
	if json, ok := jsonrun.Find(text); ok {
		file, err := jsonrun.Read([]byte(json))
		return file.Reports, nil, err
	}
	h := harvest.New(ctx)
	if !csvrun.Read(text, h) && !report.ReadMarkdown(text, h) {
		paste.Read(text, h)
	}
	return h.Runs, h.Omissions(), ctx.Err()
}
