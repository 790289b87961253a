package password

import (
	"context"
	"slices"

	"sslspeed/algos"
	"sslspeed/timing"
)

// Finding is what one lane can afford.
type Finding struct {
	Choices []Choice
	// The choices as measured on one core, and on several at once. With a single core Busy is left zero.
	Alone, Busy timing.Report
}

// Case returns the cell that measures a hash at its cost.
func Case(a algos.Algorithm) timing.Case {
	return timing.Case{Algorithm: timing.Algorithm(a.ID()), Operation: timing.Operation(algos.Derive), Cost: timing.Cost(a.Cost())}
}

// Tasks lists the cells of all findings, which have the same hashes in the same order.
func Tasks(findings []Finding) []timing.Task {
	var tasks []timing.Task
	for i := range findings[0].Choices {
		for _, f := range findings {
			if task := (timing.Task{Case: Case(f.Choices[i].Algorithm), Label: f.Choices[i].Label()}); !slices.Contains(tasks, task) {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks
}

// Narrow returns the lane, made to skip the cells that were chosen for other lanes.
func (f Finding) Narrow(lane timing.Lane) timing.Lane {
	open := lane.Open
	lane.Open = func(ctx context.Context, c timing.Case, worker int) (timing.Target, error) {
		if !slices.ContainsFunc(f.Choices, func(choice Choice) bool { return Case(choice.Algorithm) == c }) {
			return timing.Target{}, timing.Refusal{Status: timing.Skipped}
		}
		return open(ctx, c, worker)
	}
	return lane
}

func resultOf(report timing.Report, c Choice) timing.Result {
	i := slices.IndexFunc(report.Results, func(r timing.Result) bool { return r.Case == Case(c.Algorithm) })
	if i < 0 {
		return timing.Result{}
	}
	return report.Results[i]
}
