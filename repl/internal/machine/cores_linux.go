package machine

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// AllowedCores returns the cores that this process may run on.
func AllowedCores() Cores { return allowedCores() }

// The process's set is its first thread's, so it is read once, before any run has tied that thread to one core.
var allowedCores = sync.OnceValue(func() Cores {
	var set unix.CPUSet
	if unix.SchedGetaffinity(os.Getpid(), &set) != nil {
		return nil
	}
	var numbers []int
	for n := 0; len(numbers) < set.Count(); n++ {
		if set.IsSet(n) {
			numbers = append(numbers, n)
		}
	}
	return linuxCores(os.DirFS("/"), numbers)
})

// sameKindWithin is how far below the fastest core's top clock rate another's may be, and still be of
// its kind. Makers give a few favoured cores of one design a little more.
const sameKindWithin = 0.1

// linuxCores describes the cores with these numbers.
func linuxCores(root fs.FS, numbers []int) Cores {
	parts, efficient := armParts(root), numberList(readText(root, "sys/devices/cpu_atom/cpus"))
	cores, topClocks := make(Cores, len(numbers)), make([]int, len(numbers))
	number := func(core int, file string) int {
		n, _ := strconv.Atoi(readText(root, fmt.Sprintf("sys/devices/system/cpu/cpu%d/%s", core, file))) // zero if absent
		return n
	}
	for i, n := range numbers {
		topClocks[i] = number(n, "cpufreq/cpuinfo_max_freq")
	}
	for i, n := range numbers {
		c := Core{Number: n, Kind: parts[n], speed: cmp.Or(number(n, "cpu_capacity"), topClocks[i])}
		switch top := slices.Max(topClocks); {
		case slices.Contains(efficient, n):
			c.Kind, c.speed = "efficiency core", 0
		case efficient != nil:
			c.Kind, c.speed = "performance core", 1
		case c.Kind != "", top == 0:
		case float64(topClocks[i]) < (1-sameKindWithin)*float64(top):
			c.Kind = fmt.Sprintf("core of up to %.1f GHz", float64(topClocks[i])/1e6)
		default:
			c.Kind = fmt.Sprintf("core of up to %.1f GHz", float64(top)/1e6)
		}
		cores[i] = c
	}
	if !cores.Differ() && efficient == nil && len(slices.Compact(slices.Sorted(maps.Values(parts)))) < 2 {
		for i := range cores {
			cores[i].Kind = ""
		}
	}
	return cores
}

// armParts names each core's design, on a machine whose kernel lists them.
func armParts(root fs.FS) map[int]string {
	parts, core := map[int]string{}, 0
	for line := range strings.Lines(readText(root, "proc/cpuinfo")) {
		key, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		switch strings.TrimSpace(key) {
		case "processor":
			core, _ = strconv.Atoi(value) // the first core, on a kernel that puts a name here
		case "CPU part":
			parts[core] = cmp.Or(armCores[value], "part "+value)
		}
	}
	return parts
}

// numberList reads the kernel's "0-3,8".
func numberList(text string) []int {
	var numbers []int
	for span := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, err := strconv.Atoi(from)
		last, _ := strconv.Atoi(cmp.Or(to, from))
		for n := first; err == nil && n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
