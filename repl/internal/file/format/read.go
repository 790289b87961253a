package format

import (
	"context"
	"strings"

	"sslspeed/repl/internal/file/annotation"
	"sslspeed/repl/internal/file/csvrun"
	"sslspeed/repl/internal/file/harvest"
	"sslspeed/repl/internal/file/jsonrun"
	"sslspeed/repl/internal/file/paste"
	"sslspeed/repl/internal/file/report"
	"sslspeed/timing"
)

// Read returns the runs in a file of any format, in order, and what it had to leave out.
func Read(ctx context.Context, data []byte) ([]timing.Report, []harvest.Omission, error) {
	text := annotation.WithoutAdvice(harvest.Decode(data))
	// A thread of posts may hold several exports, and tables beside them.
	var exported []timing.Report
	for json, found := jsonrun.Find(text); found && len(exported) <= harvest.MaxRuns; json, found = jsonrun.Find(text) {
		file, err := jsonrun.Read([]byte(json))
		if err != nil {
			return nil, nil, err
		}
		exported = append(exported, file.Reports...)
		text = strings.Replace(text, json, strings.Repeat("\n", strings.Count(json, "\n")), 1)
	}
	h := harvest.New(ctx)
	if csvrun.Read(text, h) || report.ReadMarkdown(text, h) {
		paste.ReadBeside(text, h)
	} else {
		paste.Read(text, h)
	}
	return append(exported, h.Runs...), h.Omissions(), ctx.Err()
}
