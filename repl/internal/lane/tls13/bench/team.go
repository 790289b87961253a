package bench

import (
	"cmp"
	"runtime"
	"sync"
	"time"

	"sslspeed/timing"
)

// lead is the time that threads are given to wake, so that all start a timed phase at once.
const lead = 300 * time.Microsecond

// team is threads that go through each phase of the work together. So all are in the server's code at the
// same time, and meet at its locks as often as those of a busy server do.
type team struct {
	orders []chan func() // none if the caller's thread is the only one
	cpu    time.Duration // of the timed phases, over all threads
	wall   time.Duration // of the timed phases, each until its last thread had finished
}

func newTeam(threads int) *team {
	t := &team{orders: make([]chan func(), threads)}
	for i := range t.orders {
		orders := make(chan func(), 1)
		t.orders[i] = orders
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			for order := range orders {
				order()
			}
		}()
	}
	return t
}

func (t *team) dismiss() {
	for _, orders := range t.orders {
		close(orders)
	}
}

// do has every thread do its part of a phase.
func (t *team) do(phase func(thread int) error) error {
	if len(t.orders) == 0 {
		return phase(0)
	}
	var finished sync.WaitGroup
	errs := make([]error, len(t.orders))
	finished.Add(len(t.orders))
	for thread, orders := range t.orders {
		orders <- func() {
			defer finished.Done()
			errs[thread] = phase(thread)
		}
	}
	finished.Wait()
	return cmp.Or(errs...)
}

// time is do for a phase that counts.
func (t *team) time(phase func(thread int) error) error {
	if len(t.orders) == 0 {
		spent, err := clock(func() error { return phase(0) })
		t.cpu += spent.CPU
		t.wall += spent.Wall
		return err
	}
	start := time.Now().Add(lead)
	cpu, ends := make([]time.Duration, len(t.orders)), make([]time.Duration, len(t.orders))
	err := t.do(func(thread int) error {
		for time.Now().Before(start) {
			continue
		}
		spent, err := clock(func() error { return phase(thread) })
		cpu[thread], ends[thread] = spent.CPU, time.Since(start)
		return err
	})
	var last time.Duration
	for thread, end := range ends {
		t.cpu += cpu[thread]
		last = max(last, end)
	}
	t.wall += last
	return err
}

// clock times work on the calling thread.
func clock(work func() error) (timing.Slice, error) {
	slices, err := timing.Visit{Slices: 1, Ops: 1, Core: -1}.Run(func(int) error { return work() })
	return slices[0], err
}
