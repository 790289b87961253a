package machine

import (
	"cmp"
	"slices"
)

// Core is one that this process may run on.
type Core struct {
	Number int
	Kind   string // set only where the machine's cores differ: "Cortex-A76", "performance core", "core of up to 2.4 GHz"
	speed  int    // in any unit, to rank kinds by
}

// Cores are those that this process may run on. There are none where a thread cannot be tied to one.
type Cores []Core

// Fastest returns the numbers of the cores of the fastest kind.
func (cores Cores) Fastest() []int {
	var numbers []int
	for _, c := range cores {
		if c.Kind == slices.MaxFunc(cores, func(a, b Core) int { return cmp.Compare(a.speed, b.speed) }).Kind {
			numbers = append(numbers, c.Number)
		}
	}
	return numbers
}

// Find looks a core up by its number.
func (cores Cores) Find(number int) (Core, bool) {
	i := slices.IndexFunc(cores, func(c Core) bool { return c.Number == number })
	if i < 0 {
		return Core{}, false
	}
	return cores[i], true
}

// Differ reports whether there is more than one kind.
func (cores Cores) Differ() bool { return len(cores.Fastest()) < len(cores) }
