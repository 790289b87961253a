package repl

import (
	"context"
	"errors"

	"sslspeed/repl/internal/terminal/flags"
)

func compareCommand() command {
	return command{
		name: "compare", usage: "RUN… [flag…]", summary: "Set runs side by side, with ratios to the first",
		about:    "It also says what differs between the builds, and where one label meant different work. Five runs or more are ranked in one table. " + aboutRuns,
		examples: []string{"compare system.txt package.txt", "compare last @core2-q6600", "compare 12 13 -out change.html", "compare 12 13 -fail-under 3"},
		words:    runValues,
		setUp: func() (flags.Set, action) {
			var to destination
			var limit failUnder
			return flags.Set{Flags: append(to.flags(), limit.flag("in the first run"))}, func(ctx context.Context, s *session, given invocation) error {
				if err := to.prepare(ctx, s); err != nil {
					return err
				}
				reports, err := s.resolveOrLatest(ctx, given.words)
				if err != nil {
					return err
				}
				sets := contests(reports)
				if len(sets) == 0 {
					return errors.New("it takes two runs or more, as in " + s.typed("compare last @core2-q6600"))
				}
				if err := to.deliver(s, reports, true, func() { s.displayContests(sets) }); err != nil {
					return err
				}
				return limit.judgeContests(s, sets)
			}
		},
	}
}
