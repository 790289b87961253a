//go:build unix

package timing

import (
	"syscall"
	"testing"
	"time"
)

func TestARunThatKeepsBeingStoppedStillEnds(t *testing.T) {
	m := &machine{}
	lane := loopLane(func(Case, int) error {
		time.Sleep(time.Millisecond) // for the last signal to arrive
		return syscall.Kill(syscall.Getpid(), syscall.SIGCONT)
	}, func(n int) { m.work(time.Duration(n) * time.Microsecond) })
	plan := Plan{Tasks: tasks("a")[:1], Lanes: []Lane{lane}, Method: Timed, Stretch: 500 * time.Millisecond, Elapsed: true}
	r := m.finish(t, plan)[0].Results[0]
	requireRate(t, r, 1e6, 1e-9)
	if !r.Has(Interrupted) {
		t.Errorf("got %+v", r)
	}
}
