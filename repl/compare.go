package repl

import (
	"context"
	"errors"

	"sslspeed/repl/internal/terminal/flags"
)

func compareCommand() command {
	return command{
		name: "compare", usage: "RUN… [flag…]", summary: "Set runs side by side, with ratios to the first",
		about:    "It also says what differs between the builds, and where one label meant different work. " + aboutRuns,
		examples: []string{"compare system.txt package.txt", "compare last @core2-q6600", "compare 12 13 -out change.html"},
		words:    runValues,
		setUp: func() (flags.Set, action) {
			var to destination
			return flags.Set{Flags: to.flags()}, func(ctx context.Context, s *session, given invocation) error {
				if err := to.prepare(ctx, s); err != nil {
					return err
				}
				reports, err := s.resolveOrLatest(ctx, given.words)
				if err != nil {
					return err
				}
				if len(reports) < 2 {
					return errors.New("it takes two runs or more, as in " + s.typed("compare last @core2-q6600"))
				}
				return to.deliver(s, reports, func() { s.displayComparison(reports) })
			}
		},
	}
}
