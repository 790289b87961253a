package repl

import (
	"context"
	"errors"
	"fmt"

	"sslspeed/repl/internal/file/format"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/timing"
)

func exportCommand() command {
	return command{
		name: "export", usage: "FILE [RUN…] [-format F]", summary: "Write the last result, or the named runs, to a file",
		about:    "The extension picks the format: .txt, .csv, .json, .md, .html, .svg, .mr or .bench. FILE may be - for standard output. " + aboutRuns,
		examples: []string{"export results.csv", "export report.html 12 13", "export - -format md"},
		words:    runValues,
		setUp: func() (flags.Set, action) {
			var to destination
			return flags.Set{Flags: []flags.Flag{format.Flag(&to.format)}}, func(ctx context.Context, s *session, given invocation) error {
				if len(given.words) == 0 || given.words[0] == "" {
					return errors.New("name a file, as in " + s.typed("export results.csv"))
				}
				to.path = given.words[0]
				reports, err := s.resolveOrLatest(ctx, given.words[1:])
				if err == nil {
					err = to.prepare(ctx, s)
				}
				if err != nil {
					return err
				}
				if err := to.write(s, reports); err != nil {
					return fmt.Errorf("%w; the result is kept, so you can export it elsewhere", err)
				}
				to.warn(s, reports, to.format.Explains())
				if to.toFile() {
					s.hint("Wrote %s.", to.path)
				}
				return nil
			}
		},
	}
}

func (s *session) resolveOrLatest(ctx context.Context, names []string) ([]timing.Report, error) {
	if len(names) == 0 {
		return s.latest()
	}
	return s.resolveAll(ctx, names)
}
