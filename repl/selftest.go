package repl

import (
	"context"
	"fmt"
	"strings"

	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/flags"
)

func selftestCommand() command {
	return command{
		name: "selftest", usage: "[ALGORITHM…]", summary: "Check known answers through every kernel that can run here",
		words: flags.Values{Words: plan.Words},
		setUp: withoutFlags(selftest),
	}
}

func selftest(ctx context.Context, s *session, given invocation) error {
	selected, err := selectAlgorithms(given.words)
	if err != nil {
		return err
	}
	var passed, failed, skipped int
	for _, a := range selected {
		if a.Effort() > plan.Patience && len(given.words) == 0 {
			skipped += len(a.Kernels())
			fmt.Fprintf(s.out, "skip  %-22s too slow on this machine; name it to check it anyway\n", a.ID())
			continue
		}
		var good []string
		for _, kernel := range a.Kernels() {
			err := a.SelfTest(ctx, kernel)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				failed++
				fmt.Fprintf(s.out, "FAIL  %-22s %s: %v\n", a.ID(), kernel, err)
			default:
				good = append(good, kernel)
			}
		}
		if passed += len(good); len(good) > 0 {
			fmt.Fprintf(s.out, "ok    %-22s %s\n", a.ID(), strings.Join(good, " "))
		}
	}
	fmt.Fprintf(s.out, "%d kernels passed, %d failed, %d skipped\n", passed, failed, skipped)
	if failed > 0 {
		return fmt.Errorf("%d kernels give wrong answers on this processor; speed will use the next best in their place", failed)
	}
	return nil
}
