package repl

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"sslspeed/repl/internal/file/store"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/console"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/themes"
	"sslspeed/timing"
)

const runsListed = 20

func runsCommand() command {
	return command{
		name: "runs", usage: "[-all]", summary: "List the saved runs",
		about: "Every measured run is saved, a stopped one too, and the newest 500 stay. A run's number names it in export, compare and show.",
		setUp: func() (flags.Set, action) {
			var all bool
			set := flags.Set{Flags: []flags.Flag{flags.Switch("all", &all, fmt.Sprintf("list all, not only the newest %d", runsListed))}}
			return set, func(ctx context.Context, s *session, given invocation) error {
				saved, err := store.Runs()
				if err := cmp.Or(given.atMost(0), err); err != nil {
					return err
				}
				if len(saved) == 0 {
					fmt.Fprintf(s.out, "No run has been saved yet; try %s.\n", s.typed("speed md5"))
					return nil
				}
				if !all && len(saved) > runsListed {
					defer s.hint("%s lists all %d.", s.typed("runs -all"), len(saved))
					saved = saved[len(saved)-runsListed:]
				}
				return listRuns(ctx, s, saved)
			}
		},
	}
}

func listRuns(ctx context.Context, s *session, saved []store.Number) error {
	const layout, fixedWidth = "%5v  %-16s  %5v  %s", 32
	fmt.Fprintln(s.out, s.theme(s.out.file).Paint(themes.Strong, fmt.Sprintf(layout, "run", "started", "cells", "command")))
	for _, n := range saved {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		file, err := store.Load(n)
		if err != nil {
			s.warn("%v", err)
			continue
		}
		reports := file.Reports
		started, what := "", cmp.Or(reports[0].Command, reports[0].Source)
		if !reports[0].Started.IsZero() {
			started = reports[0].Started.Local().Format("2006-01-02 15:04")
		}
		if file.Pasted {
			what = "(pasted) " + reports[0].Source
		} else if reports[0].Stopped {
			what = "(stopped) " + what
		}
		what = clean.Line(what, max(cmp.Or(console.Width(), 4096)-fixedWidth, 10))
		fmt.Fprintln(s.out, strings.TrimRight(fmt.Sprintf(layout, n, started, figures(reports), what), " "))
	}
	return nil
}

// figures counts the cells that have a rate.
func figures(reports []timing.Report) int {
	n := 0
	for _, report := range reports {
		for _, result := range report.Results {
			if result.Rate > 0 {
				n++
			}
		}
	}
	return n
}
