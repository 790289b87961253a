package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/timing"
)

const (
	// cellBudget lets a bare run end within a minute.
	cellBudget = 240 * time.Millisecond
	// leastBudget spreads even one cell's visits over more than a burst of disturbance.
	leastBudget = 5 * time.Second
	// OpenSSL's own stretches.
	classicStretch, classicKeyStretch = 3 * time.Second, 10 * time.Second
	// peerRounds is the fewest rounds that give a ratio an interval.
	peerRounds = 3
	quickness  = 4
)

// Request is what to measure, beside the flags.
type Request struct {
	Words []string
	Like  []timing.Case // if set, the cells to measure, which Words can only narrow
	Ask   Ask           // nil where there is no outside program
}

// Built is a plan with our own lanes. The caller adds those of outside programs.
type Built struct {
	timing.Plan
	Style   classic.Style
	buffers *buffers
}

// Release lets go of the plan's buffers, once it has been run.
func (b Built) Release() { b.buffers.release() }

// Build makes the plan, or says what is wrong with the command line. It measures and allocates nothing.
func (o *Options) Build(request Request) (Built, error) {
	if err := o.Check(); err != nil {
		return Built{}, err
	}
	ask := request.Ask
	if ask == nil {
		ask = func(string, string) (Foreign, bool) { return Foreign{}, false }
	}
	s, err := o.selectRows(request.Words, ask)
	if err != nil {
		return Built{}, err
	}
	built := Built{Style: s.style}
	if built.Tasks = o.tasks(s); request.Like != nil {
		if built.Tasks, err = o.tasksLike(request.Like, s, ask); err != nil {
			return Built{}, err
		}
	}
	choices := o.choices()
	if built.buffers, err = o.planBuffers(built.Tasks, len(choices)); err != nil {
		return Built{}, err
	}
	o.setTiming(&built.Plan, len(choices)*len(o.WorkerCounts()))
	built.Lanes = o.ownLanes(choices, built)
	return built, nil
}

// Check finds flags that cannot go together.
func (o *Options) Check() error {
	timings := 0
	for _, given := range []bool{o.Quick, o.Stretch > 0, o.Count > 0} {
		if given {
			timings++
		}
	}
	switch lanes := o.laneCount(); {
	case timings > 1:
		return errors.New("-quick, -seconds and -count each set the time; give one of them")
	case lanes == 0:
		return errors.New("-impl none leaves nothing to measure; add -against COMMAND")
	case lanes > mostLanes:
		return fmt.Errorf("that makes %d lanes; give at most %d", lanes, mostLanes)
	case len(o.Against) > 0 && (o.Count > 0 || o.TestMode):
		return errors.New("OpenSSL cannot be given a count; with -against use -seconds or -quick")
	case !o.Alone() && o.Dialect != classic.Native:
		return errors.New("-compat prints one table of our own, so it cannot race; leave it out")
	}
	return nil
}

// Alone reports whether the flags ask for a single lane, of our own kernels.
func (o *Options) Alone() bool { return o.laneCount() == 1 && len(o.Against) == 0 }

func (o *Options) laneCount() int { return (len(o.choices()) + len(o.Against)) * len(o.WorkerCounts()) }

// WorkerCounts lists the values of -multi, or a single zero.
func (o *Options) WorkerCounts() []int {
	if len(o.Multi) == 0 {
		return []int{0}
	}
	return o.Multi
}

func (o *Options) setTiming(p *timing.Plan, lanes int) {
	p.Elapsed, p.Method = o.Elapsed, timing.Timed
	pace := time.Duration(1)
	if o.Quick {
		pace = quickness
	}
	switch {
	case o.TestMode:
		// The stretches are only for the progress lines of -compat.
		p.Method, p.Count = timing.Counted, 1
		p.Stretch, p.KeyStretch = cmp.Or(o.Stretch, classicStretch), cmp.Or(o.Stretch, classicKeyStretch)
	case o.Count > 0:
		p.Method, p.Count = timing.Counted, o.Count
	case len(o.Against) > 0:
		p.Stretch = (cmp.Or(o.Stretch, time.Second) + time.Second - 1).Truncate(time.Second)
		if p.KeyStretch, p.Rounds = p.Stretch, 1; o.Stretch == 0 && !o.Quick {
			p.Rounds = peerRounds
		}
	case o.Stretch > 0:
		p.Stretch, p.KeyStretch = o.Stretch, o.Stretch
	case o.Records || len(o.Multi) > 0 || o.Dialect != classic.Native:
		p.Stretch, p.KeyStretch = classicStretch/pace, classicKeyStretch/pace
	default:
		p.Method, p.Budget = timing.Sweep, max(leastBudget, cellBudget*time.Duration(len(p.Tasks)*lanes))/pace
	}
}

// planBuffers checks the memory that the tasks will need.
func (o *Options) planBuffers(tasks []timing.Task, choices int) (*buffers, error) {
	// A loaded run may hold any size, so the sums are kept where they cannot overflow.
	largest, own := 0, 0.0
	for _, task := range tasks {
		largest = max(largest, task.Bytes)
		if a, ok := algos.Find(string(task.Algorithm)); ok {
			own += float64(a.Memory(algos.Operation(task.Operation), min(task.Bytes, mostBuffers)))
		}
	}
	needed := float64(largest) * float64(max(slices.Max(o.WorkerCounts()), 1))
	for _, workers := range o.WorkerCounts() {
		needed += own * float64(choices*max(workers, 1))
	}
	if needed > mostBuffers {
		return nil, fmt.Errorf("that needs %.1f GiB of buffers, and the limit is 1 GiB; lower -bytes or -multi", needed/(1<<30))
	}
	if err := checkLimits(int(needed), slices.Max(o.WorkerCounts())); err != nil {
		return nil, err
	}
	return &buffers{size: largest, misalign: o.Misalign, locked: o.Mlock}, nil
}
