package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sslspeed/algos"
	"sslspeed/repl/internal/machine"
	"sslspeed/timing"
)

// Patience is the longest that one public-key operation is worth waiting for, unless asked.
const Patience = 5 * time.Second

// WarningMark begins a result's note if the user must hear of it, even in a script.
const WarningMark = "warning: "

// contestant is a choice of kernels, and its name.
type contestant struct {
	name   string
	choice algos.Choice
}

func (o *Options) choices() []contestant {
	var all []contestant
	for _, impl := range o.Impls {
		if impl != noImpl {
			all = append(all, contestant{string(impl), algos.Choice{Impl: impl}})
		}
	}
	if len(o.Impls) == 0 {
		all = append(all, contestant{string(algos.Tuned), algos.Choice{Impl: algos.Tuned}})
	}
	for _, mask := range o.Without {
		all = append(all, contestant{mask.Name, algos.Choice{Impl: algos.Tuned, Without: mask.Features}})
	}
	return all
}

// LeaveOursOut is -impl none.
func (o *Options) LeaveOursOut() { o.Impls = []algos.Impl{noImpl} }

// LaneName adds the number of workers to a lane's name, where that is what tells lanes apart.
func (o *Options) LaneName(name string, workers int) string {
	if len(o.Multi) > 1 {
		return fmt.Sprintf("%s ×%d", name, workers)
	}
	return name
}

func (o *Options) ownLanes(contestants []contestant, built Built) []timing.Lane {
	patience := max(Patience, built.KeyStretch)
	if o.Count > 0 {
		patience = 0
	}
	var lanes []timing.Lane
	for i, c := range contestants {
		for _, workers := range o.WorkerCounts() {
			lanes = append(lanes, timing.Lane{
				Report: timing.Report{Source: o.LaneName(c.name, workers), Origin: timing.Own, Workers: workers, Facts: machine.Facts(c.choice)},
				Open:   opener{c.choice, contestants[:i], built.buffers, patience}.open,
			})
		}
	}
	return lanes
}

// opener joins the catalogue to the runner.
type opener struct {
	choice   algos.Choice
	earlier  []contestant
	buffers  *buffers
	patience time.Duration // zero for no end of it
}

func (l opener) open(ctx context.Context, c timing.Case, worker int) (timing.Target, error) {
	a, ok := algos.Find(string(c.Algorithm))
	if !ok {
		return timing.Target{}, timing.Refusal{Status: timing.Unavailable, Reason: fmt.Sprintf("sslspeed has no %s", c.Algorithm)}
	}
	if effort := a.Effort(); l.patience > 0 && effort > l.patience {
		reason := fmt.Sprintf("one operation would take about %v here; -count 1 measures it anyway", effort.Round(time.Second))
		return timing.Target{}, timing.Refusal{Status: timing.Skipped, Reason: reason}
	}
	op := algos.Operation(c.Operation)
	message, warning := l.buffers.message(worker, c.Bytes)
	opened, err := a.Open(ctx, op, message, l.choice)
	if unavailable, ok := errors.AsType[algos.Unavailable](err); ok {
		err = timing.Refusal{Status: timing.Unavailable, Reason: string(unavailable)}
	}
	note := l.repeats(a, op, opened.Kernel)
	if warning = cmp.Or(opened.Warning, warning); warning != "" {
		note = WarningMark + warning
	}
	return timing.Target{Kernel: opened.Kernel, Work: a.Work(op), Note: note, Loop: opened.Loop, Uneven: opened.Uneven}, err
}

// repeats says so if an earlier lane runs the same kernel.
func (l opener) repeats(a algos.Algorithm, op algos.Operation, kernel string) string {
	i := slices.IndexFunc(l.earlier, func(c contestant) bool {
		name, err := a.Kernel(op, c.choice)
		return err == nil && name == kernel
	})
	if i < 0 {
		return ""
	}
	return "the same kernel as " + l.earlier[i].name
}
