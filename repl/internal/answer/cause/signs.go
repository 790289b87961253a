package cause

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sslspeed/repl/internal/openssl/capability"
	"sslspeed/repl/internal/openssl/release"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// Between returns what explains the gaps by which one build is slower than another, the weightiest first.
func Between(slow, fast timing.Facts, gaps []Gap) []Cause {
	var found []Cause
	p := pair{slow, fast, gaps}
	for _, sign := range []func() Cause{p.masked, p.inTheWay, p.noAssembly, p.unoptimised, p.narrow, p.lacksFeatures, p.outdated, p.slowCurve} {
		if c := sign(); len(c.Rows) > 0 {
			found = append(found, c)
		}
	}
	return found
}

type pair struct {
	slow, fast timing.Facts
	gaps       []Gap
}

func (p pair) masked() Cause {
	const mostNamed = 3
	setting := capability.Mask(p.slow)
	if setting == "" || setting == capability.Mask(p.fast) {
		return Cause{}
	}
	variable, value, _ := strings.Cut(setting, "=")
	c := Cause{Code: Masked, Evidence: sentence("%s is set to %s.", variable, cmp.Or(value, "nothing")), Remedy: "Unset " + variable + "."}
	names := []string{"processor features"}
	if lost := capability.Masks(setting); lost != nil {
		if p.fast.Features != nil {
			lost = slices.DeleteFunc(lost, func(id string) bool { return !slices.Contains(p.fast.Features, id) })
		}
		names, c.Rows = costly(lost, p.slow, p.gaps)
	} else {
		c.Rows = rowsOf(p.gaps, anyRow)
	}
	c.What = fmt.Sprintf("has %s masked by %s in its environment", words.List(names[:min(len(names), mostNamed)]), variable)
	if variable == capability.GcryptDenials {
		c.What, c.Evidence, c.Remedy = "is denied processor features by "+variable, sentence("That file lists %s.", value), "Take them out of that file."
	}
	return c
}

func (p pair) inTheWay() Cause {
	c := Cause{Code: InTheWay, Rows: rowsOf(p.gaps, anyRow)}
	switch {
	case p.slow.Engine != "" && p.slow.Engine != p.fast.Engine:
		c.What, c.Remedy = "sends its work through the engine "+p.slow.Engine, "Take the engine out of its configuration, unless it is there to spare the processor."
	case p.slow.Provider != "" && p.slow.Provider != p.fast.Provider:
		c.What, c.Remedy = "sends its work through the provider "+p.slow.Provider, "Use the default provider, unless a policy requires that one."
	default:
		return Cause{}
	}
	return c
}

func releaseOf(f timing.Facts) release.Release { return release.Parse(f.Program, f.Version) }

var assemblyFlag = regexp.MustCompile(`-D\w+_ASM\w*`)

// assemblyFlags returns the flags by which a release before 3.0 shows its assembly.
func assemblyFlags(f timing.Facts) []string {
	return slices.DeleteFunc(assemblyFlag.FindAllString(f.Compiler, -1), func(flag string) bool { return strings.HasSuffix(flag, "NO_ASM") })
}

// WithoutAssembly returns the evidence in a build's banner that it has no assembly, if there is any.
func WithoutAssembly(f timing.Facts) string {
	switch r := releaseOf(f); {
	case strings.Contains(f.Compiler, "OPENSSL_NO_ASM"):
		return "Its compiler line has -DOPENSSL_NO_ASM."
	case r.AtLeast(3, 0, 0) && f.CPUInfo == "N/A" && regexp.MustCompile(`amd64|x86|386|arm64|aarch64`).MatchString(f.System):
		return "Its CPUINFO line is N/A, so it never asks what the processor has."
	// Some systems give only the compiler's name, whatever the build, and people cut the flags out of a paste.
	case r.Before(3, 0, 0) && strings.Contains(f.Compiler, " -") && !strings.Contains(f.Compiler, "...") && len(assemblyFlags(f)) == 0:
		return "Its compiler line has no -D…_ASM flag."
	}
	return ""
}

// RebuildWithAssembly is the remedy for a build that has none.
const RebuildWithAssembly = "Use a build that was configured without no-asm."

func (p pair) noAssembly() Cause {
	const mostFlags = 3
	evidence := WithoutAssembly(p.slow)
	if evidence == "" && p.slow.CPUInfo == "N/A" && strings.Contains(p.fast.CPUInfo, "=") {
		evidence = "Its CPUINFO line is N/A, where the other's lists the processor's features."
	}
	if evidence == "" || WithoutAssembly(p.fast) != "" {
		return Cause{}
	}
	if flags := assemblyFlags(p.fast); len(flags) > 0 && releaseOf(p.slow).Before(3, 0, 0) {
		evidence = fmt.Sprintf("Its compiler line has none of the other's flags for assembly, such as %s.", words.List(flags[:min(len(flags), mostFlags)]))
	}
	return Cause{NoAssembly, rowsOf(p.gaps, anyRow), "has no assembly", []string{evidence}, RebuildWithAssembly}
}

var optimisationFlag = regexp.MustCompile(`(?:^| )[-/]O(\w*)`)

// unoptimised returns the evidence that a build is. The last -O counts. Its absence means nothing in
// a line with few flags, which is a summary and not the command.
func unoptimised(f timing.Facts) string {
	const fewFlags = 4
	levels := optimisationFlag.FindAllStringSubmatch(f.Compiler, -1)
	switch {
	case releaseOf(f).Family == release.Unknown:
	case levels == nil && strings.Count(f.Compiler, " -") > fewFlags && strings.Contains(f.Compiler, " -D"):
		return "Its compiler line has no -O flag."
	case levels != nil && slices.Contains([]string{"0", "d"}, levels[len(levels)-1][1]):
		return "Its compiler line has " + strings.TrimSpace(levels[len(levels)-1][0]) + "."
	}
	return ""
}

func (p pair) unoptimised() Cause {
	evidence := unoptimised(p.slow)
	if evidence == "" || unoptimised(p.fast) != "" {
		return Cause{}
	}
	return Cause{Unoptimised, rowsOf(p.gaps, anyRow), "was compiled without optimisation", []string{evidence}, "Use a build with -O2, and not a debug build."}
}

var narrowWords = regexp.MustCompile(`bn\(\d+,32\)`)

// UseWideBuild is the remedy for a 32-bit build.
const UseWideBuild = "Use a 64-bit build, if the machine can run one."

func (p pair) narrow() Cause {
	option := narrowWords.FindString(p.slow.Options)
	if option == "" || !strings.Contains(p.fast.Options, "bn(64,64)") {
		return Cause{}
	}
	return Cause{Narrow, rowsOf(p.gaps, anyRow), "is a 32-bit build", sentence("Its options have %s, where a 64-bit build has bn(64,64).", option), UseWideBuild}
}

func (p pair) lacksFeatures() Cause {
	its, known := capability.Features(p.slow.CPUInfo)
	theirs, _ := capability.Features(p.fast.CPUInfo)
	if !known || capability.Mask(p.slow) != "" {
		return Cause{}
	}
	names, rows := costly(slices.DeleteFunc(theirs, func(id string) bool { return slices.Contains(its, id) }), p.slow, p.gaps)
	return Cause{
		Hidden, rows, "ran on a processor without " + words.List(names), sentence("Its CPUINFO line lacks what the other's has."),
		"If that is a virtual machine, have it pass the host's processor through.",
	}
}

// advance is a release that began to use a processor's features for some rows.
type advance struct {
	program, since string
	needs          []string // the features
	rows, code     string   // a part of the rows' ids, and what came
}

var advances = []advance{
	{"OpenSSL", "3.1", []string{"vaes", "avx512"}, "-gcm", "AES-GCM on AVX-512"},
	{"OpenSSL", "3.0", []string{"avx512-ifma"}, "rsa2048", "RSA on AVX-512 IFMA"},
	{"libgcrypt", "1.9", []string{"vaes"}, "-ctr", "AES on VAES"},
	{"libgcrypt", "1.11", []string{"vaes", "avx512"}, "-gcm", "AES-GCM on AVX-512"},
	{"libgcrypt", "1.11", []string{"avx512"}, "chacha20", "ChaCha20 on AVX-512"},
}

// before reports whether a lane is the advance's program, and whether it is older than the advance.
func (a advance) before(f timing.Facts) (same, older bool) {
	var its, since [2]int
	_, err := fmt.Sscanf(f.Version, "%d.%d", &its[0], &its[1])
	_, _ = fmt.Sscanf(a.since, "%d.%d", &since[0], &since[1]) // the table's own
	same = err == nil && f.Program == a.program
	return same, same && cmp.Or(cmp.Compare(its[0], since[0]), cmp.Compare(its[1], since[1])) < 0
}

func (a advance) usable(features []string) bool {
	return !slices.ContainsFunc(a.needs, func(id string) bool { return !slices.Contains(features, id) })
}

// Current reports whether a release is known to use the widest vectors that the processor has, on a row.
func Current(f timing.Facts, row timing.Algorithm, features []string) bool {
	return slices.ContainsFunc(advances, func(a advance) bool {
		same, older := a.before(f)
		return same && !older && a.usable(features) && strings.Contains(string(row), a.rows)
	})
}

func (p pair) outdated() Cause {
	c := Cause{Code: Outdated, What: "is older than the processor"}
	for _, a := range advances {
		_, older := a.before(p.slow)
		_, bothOlder := a.before(p.fast)
		rows := rowsOf(p.gaps, func(row timing.Algorithm) bool { return strings.Contains(string(row), a.rows) })
		if older && !bothOlder && rows != nil && a.usable(p.fast.Features) {
			c.Rows = append(c.Rows, rows...)
			c.Evidence = append(c.Evidence, sentence("%s has had %s only since %s.", a.program, a.code, a.since)...)
			c.Remedy = cmp.Or(c.Remedy, fmt.Sprintf("Use %s %s or later.", a.program, a.since))
		}
	}
	return c
}

// slowCurve knows the option by its mark: it makes P-521 several times as fast, and leaves RSA and P-256 alone.
func (p pair) slowCurve() Cause {
	const leastCurveGap = 2.5
	isP521 := func(row timing.Algorithm) bool { return strings.HasSuffix(string(row), "p521") }
	isControl := func(row timing.Algorithm) bool {
		return strings.HasSuffix(string(row), "p256") || strings.HasPrefix(string(row), "rsa")
	}
	marked := slices.ContainsFunc(p.gaps, func(g Gap) bool { return isP521(g.Row) && g.Times >= leastCurveGap })
	controlled := slices.ContainsFunc(p.gaps, func(g Gap) bool { return isControl(g.Row) }) && rowsOf(p.gaps, isControl) == nil
	if !marked || !controlled || p.slow.Program != "OpenSSL" || p.fast.Program != "OpenSSL" {
		return Cause{}
	}
	return Cause{
		SlowCurve, rowsOf(p.gaps, isP521), "seems to lack the optional code for P-521",
		sentence("That curve is several times slower while other public keys are not."), "Use a build that was configured with enable-ec_nistp_64_gcc_128.",
	}
}
