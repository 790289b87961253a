// Package password finds the strongest parameters of a password hash that fit a budget, and says what
// they allow.
package password

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"sslspeed/algos"
)

// Budget is what one login may take.
type Budget struct {
	Target time.Duration
	Memory int64 // in bytes, at least LeastMemory
}

// LeastMemory is the smallest budget, which every hash can keep to.
const LeastMemory = 64 << 10

const (
	// tolerance is how far from the target a hash's time may end up, as a share of it.
	tolerance = 0.3
	// margin is left under the target, so that a second measurement fits too.
	margin = 0.02
	// mostGrowth bounds the step from one probe to the next. Memory is slower once it outgrows the caches.
	mostGrowth = 32
	mostProbes = 8
)

// Probe measures the time of one hash at the algorithm's cost.
type Probe func(algos.Algorithm) (time.Duration, error)

// Choice is a hash at the cost that was found for it.
type Choice struct {
	algos.Algorithm
	setting setting
}

// Search finds the cost. A hash's time is near enough in proportion to its work, so each probe scales
// the next, though never past one that was too slow, until a setting comes up again. With an error it
// returns the cost at which that arose.
func (b Budget) Search(a algos.Algorithm, probe Probe) (Choice, error) {
	h, shares := schemeOf(a), map[setting]float64{}
	work, tooMuch := h.firstWork, math.Inf(1)
	for range mostProbes {
		s := h.pick(work, b.Memory>>10)
		if _, tried := shares[s]; tried {
			break
		}
		costed, err := a.WithCost(h.cost(s))
		if err != nil {
			return Choice{costed, s}, err
		}
		took, err := probe(costed)
		if err != nil {
			return Choice{costed, s}, err
		}
		share := took.Seconds() / b.Target.Seconds()
		shares[s] = share
		if share <= 1 && share >= 1-3*margin {
			break
		}
		if share > 1 {
			tooMuch = min(tooMuch, s.work())
		}
		work = (1 - margin) * min(s.work()/share, s.work()*mostGrowth, tooMuch)
	}
	best := h.best(shares)
	costed, err := a.WithCost(h.cost(best))
	return Choice{costed, best}, err
}

// fit grades a time by its share of the target.
type fit int

// The grades, from the worst.
const (
	farOver fit = iota
	farUnder
	justOver
	fitting
)

func fitOf(share float64) fit {
	switch {
	case share > 1+tolerance:
		return farOver
	case share > 1:
		return justOver
	case share < 1-tolerance:
		return farUnder
	}
	return fitting
}

// best takes the strongest of the settings that fit best, or the weakest if they are over the target.
func (h scheme) best(shares map[setting]float64) setting {
	return slices.MaxFunc(slices.Collect(maps.Keys(shares)), func(a, b setting) int {
		grade := fitOf(shares[a])
		switch {
		case grade != fitOf(shares[b]):
			return cmp.Compare(grade, fitOf(shares[b]))
		case shares[a] > 1:
			return cmp.Or(cmp.Compare(b.work(), a.work()), cmp.Compare(a.size, b.size))
		case h.meetsMinimum(a) && !h.meetsMinimum(b):
			return 1
		case h.meetsMinimum(b) && !h.meetsMinimum(a):
			return -1
		}
		return cmp.Or(cmp.Compare(a.work(), b.work()), cmp.Compare(a.size, b.size))
	})
}
