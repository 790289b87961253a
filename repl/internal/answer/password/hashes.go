package password

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"sslspeed/algos"
)

// setting is a hash's parameters, reduced to the two that matter: so many passes over so many KiB.
// A hash that takes no memory has a size of 1.
type setting struct{ size, passes int64 }

// work is in proportion to the time that the setting takes, and to an attacker's.
func (s setting) work() float64 { return float64(s.size) * float64(s.passes) }

// scheme says how to tune one password hash.
type scheme struct {
	// firstWork takes some milliseconds on a server.
	firstWork float64
	// within lists settings of about this much work in this many KiB, the most memory first. They have
	// no more work than that, unless they are the least that the hash allows.
	within func(work float64, memory int64) []setting
	cost   func(setting) algos.Cost
	// minimums are equally strong. They are those of OWASP's Password Storage Cheat Sheet in 2023.
	minimums []setting
}

// Usual returns the hashes to tune when none is named, in OWASP's order of preference.
func Usual() []algos.Algorithm {
	return slices.DeleteFunc(algos.Select("passwords"), func(a algos.Algorithm) bool { return !Tunable(a) })
}

// Tunable reports whether we know how to trade the hash's parameters against each other.
func Tunable(a algos.Algorithm) bool {
	h := schemeOf(a)
	_, err := a.WithCost(h.cost(h.pick(h.firstWork, LeastMemory>>10)))
	return err == nil
}

func schemeOf(a algos.Algorithm) scheme {
	switch a.ID() {
	case "argon2id":
		return scheme{
			firstWork: 4096, within: argon2Within,
			cost:     func(s setting) algos.Cost { return algos.Cost(fmt.Sprintf("m=%d,t=%d,p=1", s.size, s.passes)) },
			minimums: []setting{{47104, 1}, {19456, 2}, {12288, 3}, {9216, 4}, {7168, 5}},
		}
	case "scrypt":
		// With r=8, each of its n rows is 1 KiB.
		return scheme{
			firstWork: 2048, within: scryptWithin,
			cost:     func(s setting) algos.Cost { return algos.Cost(fmt.Sprintf("n=%d,r=8,p=%d", s.size, s.passes)) },
			minimums: []setting{{1 << 17, 1}, {1 << 16, 2}, {1 << 15, 3}, {1 << 14, 5}, {1 << 13, 10}},
		}
	case "bcrypt":
		return scheme{
			firstWork: 64, within: bcryptWithin,
			cost: func(s setting) algos.Cost {
				return algos.Cost(fmt.Sprint("cost=", bits.TrailingZeros64(uint64(s.passes))))
			},
			minimums: []setting{{1, 1 << 10}},
		}
	}
	return scheme{
		firstWork: 10000, within: pbkdf2Within,
		cost:     func(s setting) algos.Cost { return algos.Cost(fmt.Sprint("iterations=", s.passes)) },
		minimums: pbkdf2Minimums[a.ID()],
	}
}

var pbkdf2Minimums = map[algos.ID][]setting{
	"pbkdf2-sha1":   {{1, 1_300_000}},
	"pbkdf2-sha256": {{1, 600_000}},
	"pbkdf2-sha512": {{1, 210_000}},
}

func (h scheme) meetsMinimum(s setting) bool {
	return slices.ContainsFunc(h.minimums, func(least setting) bool { return s.size >= least.size && s.passes >= least.passes })
}

// wellUsed is the share of the work allowed below which it is better to give up some memory for another pass.
const wellUsed = 0.8

// pick returns the setting for this much work. Memory comes first, as in RFC 9106, section 4, unless
// giving some up reaches a published minimum or makes much better use of the time.
func (h scheme) pick(work float64, memory int64) setting {
	all := h.within(work, memory)
	if strong := slices.DeleteFunc(slices.Clone(all), func(s setting) bool { return !h.meetsMinimum(s) }); len(strong) > 0 {
		all = strong
	}
	if i := slices.IndexFunc(all, func(s setting) bool { return s.work() >= wellUsed*work }); i >= 0 {
		return all[i]
	}
	return slices.MaxFunc(all, func(a, b setting) int { return cmp.Compare(a.work(), b.work()) })
}

// alternatives is how many settings with less memory are weighed against the first.
const alternatives = 5

func whole(value float64, least, most int64) int64 {
	return int64(min(max(value, float64(least)), float64(most)))
}

func argon2Within(work float64, memory int64) []setting {
	const leastSize = 8
	fewest := whole(work/float64(memory), 1, math.MaxInt32-alternatives)
	var all []setting
	for passes := fewest; passes <= fewest+alternatives; passes++ {
		size := whole(work/float64(passes), leastSize, memory)
		if size < memory {
			size = keepTop(size, 6)
		}
		if passes == fewest || size > leastSize {
			all = append(all, setting{size, passes})
		}
	}
	return all
}

func scryptWithin(work float64, memory int64) []setting {
	const leastSize, mostPasses = 2, 1024
	var all []setting
	for size := keepTop(whole(work, leastSize, memory), 1); size >= leastSize && len(all) <= alternatives; size /= 2 {
		all = append(all, setting{size, whole(work/float64(size), 1, mostPasses)})
	}
	return all
}

// bcryptWithin may go over. Each step doubles the time, so the one above can be the only one near the target.
func bcryptWithin(work float64, _ int64) []setting {
	const least, most = 1 << 4, 1 << 31
	passes := keepTop(whole(work, least, most), 1)
	if 2*float64(passes) <= (1+tolerance)*work && passes < most {
		passes *= 2
	}
	return []setting{{1, passes}}
}

func pbkdf2Within(work float64, _ int64) []setting {
	passes, unit := whole(work, 1, math.MaxInt32), int64(1)
	for passes/unit >= 100 {
		unit *= 10
	}
	return []setting{{1, passes / unit * unit}}
}

// keepTop rounds down to so many significant bits.
func keepTop(value int64, n int) int64 {
	dropped := max(bits.Len64(uint64(value))-n, 0)
	return value >> dropped << dropped
}
