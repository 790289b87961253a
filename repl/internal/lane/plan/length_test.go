package plan

import (
	"testing"
	"time"

	"sslspeed/timing"
)

func TestLength(t *testing.T) {
	tasks := []timing.Task{{Case: timing.Case{Bytes: 16}}, {Case: timing.Case{Bytes: 64}}, {}}
	for method, want := range map[timing.Method]time.Duration{timing.Sweep: time.Minute, timing.Timed: 32 * time.Second, timing.Counted: 0} {
		p := timing.Plan{Method: method, Tasks: tasks, Lanes: make([]timing.Lane, 2), Budget: time.Minute, Stretch: 3 * time.Second, KeyStretch: 10 * time.Second}
		if got := (Built{Plan: p}).Length(); got != want {
			t.Errorf("%s: got %v, want %v", method, got, want)
		}
	}
}
