// Package plan turns the flags and words of `speed` into a timing.Plan.
package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
)

// The limits.
const (
	mostBuffers  = 1 << 30
	mostSizes    = 64
	mostSeconds  = 86400
	mostWorkers  = 4096
	mostLanes    = 16
	mostCount    = 1e15
	mostMisalign = 64
)

// Options are the flags of `speed` that shape a plan.
type Options struct {
	Stretch  time.Duration
	Count    int64
	Quick    bool
	Elapsed  bool
	TestMode bool
	Sizes    []int
	Misalign int
	Mlock    bool
	Multi    []int

	Named      []Named
	Decrypt    bool
	AEAD       bool
	KEMs       bool
	Signatures bool

	Impls   []algos.Impl
	Without []Mask
	Against [][]string // each a command, in words

	Records bool // -mr
	Dialect classic.Dialect
}

// Named is an algorithm that was given to -evp, -hmac or -cmac.
type Named struct {
	Flag, Name string
}

// The flags that name an algorithm.
const (
	evpFlag  = "evp"
	hmacFlag = "hmac"
	cmacFlag = "cmac"
)

// Mask is one -without.
type Mask struct {
	Name     string
	Features algos.Features
}

// noImpl is the value of -impl that leaves our kernels out.
const noImpl algos.Impl = "none"

var impls = []algos.Impl{algos.Tuned, algos.Portable, algos.Go}

// Flags returns the flags that set o.
func (o *Options) Flags() []flags.Flag {
	return slices.Concat(o.timingFlags(), o.selectionFlags(), o.laneFlags(), unsupportedFlags())
}

func (o *Options) timingFlags() []flags.Flag {
	return []flags.Flag{
		flags.Switch("quick", &o.Quick, "take a quarter of the time"),
		{Name: "seconds", Arg: "N", Help: "time each cell in one stretch, as OpenSSL does; fractions allowed", Set: o.setSeconds},
		{Name: "count", Arg: "N", Help: "do exactly N operations in each cell", Set: func(value string) (err error) {
			o.Count, err = whole(value, 1, mostCount)
			return err
		}},
		flags.Switch("elapsed", &o.Elapsed, "divide by wall time, not by CPU time"),
		{Name: "bytes", Arg: "N,…", Help: "message sizes, such as 16,1420,16k,1m", Set: o.addSizes},
		{Name: "multi", Arg: "N,…", Help: "sum N threads; several counts show the scaling", Set: o.AddWorkers},
		{Name: "misalign", Arg: "N", Help: "start buffers N bytes past an aligned address", Set: func(value string) error {
			n, err := whole(value, 0, mostMisalign)
			o.Misalign = int(n)
			return err
		}},
		flags.Switch("mlock", &o.Mlock, "lock the buffers in memory"),
		flags.Switch("testmode", &o.TestMode, "only check that each cell works"),
	}
}

func (o *Options) selectionFlags() []flags.Flag {
	named := func(flag, arg, help string, offered func(algos.Algorithm) bool) flags.Flag {
		return flags.Flag{Name: flag, Arg: arg, Help: help, Values: flags.Values{Words: func() []string { return IDs(offered) }},
			Set: func(name string) error {
				o.Named = append(o.Named, Named{flag, name})
				return nil
			}}
	}
	return []flags.Flag{
		named(evpFlag, "NAME", "a cipher or digest, under OpenSSL's label; repeatable", takenBy(evpFlag)),
		named(hmacFlag, "DIGEST", "HMAC over a digest; repeatable", takenBy(hmacFlag)),
		named(cmacFlag, "CIPHER", "CMAC over a CBC cipher; repeatable", takenBy(cmacFlag)),
		flags.Switch("decrypt", &o.Decrypt, "time decryption"),
		flags.Switch("aead", &o.AEAD, "use OpenSSL's AEAD sizes, 2 to 16384 bytes"),
		flags.Switch("kem-algorithms", &o.KEMs, "add ML-KEM"),
		flags.Switch("signature-algorithms", &o.Signatures, "add RSA, DSA and ML-DSA"),
	}
}

func (o *Options) laneFlags() []flags.Flag {
	choices := append(slices.Clone(impls), noImpl)
	return []flags.Flag{
		{Name: "impl", Arg: "I,…", Help: "tuned, portable, go or none; several race", Values: flags.OneOf(choices...), Set: func(value string) error {
			return eachItem(value, func(item string) error {
				impl, err := flags.Choose(item, choices)
				o.Impls = appendNew(o.Impls, impl)
				return err
			})
		}},
		WithoutFlag("add a lane with these processor features masked", func(m Mask) { o.Without = appendNew(o.Without, m) }),
		AgainstFlag("race a real OpenSSL, such as openssl or 'ssh router openssl'; repeatable", &o.Against),
		flags.Switch("mr", &o.Records, "print OpenSSL's machine-readable records"),
		flags.Choice("compat", "RELEASE", &o.Dialect, Dialects(), "print exactly as OpenSSL 1.1.1 or 3 does"),
	}
}

// Dialects lists the values of -compat.
func Dialects() []classic.Dialect { return []classic.Dialect{classic.V111, classic.V3} }

func unsupportedFlags() []flags.Flag {
	refuse := func(string) error {
		return errors.New("that belongs to OpenSSL's own code, and this is ours; to measure a real OpenSSL use -against 'COMMAND'")
	}
	all := []flags.Flag{{Name: "mb", Set: refuse}, {Name: "provider", Arg: "NAME", Help: "default or legacy; accepted, with no effect", Set: func(name string) error {
		if name == "default" || name == "legacy" {
			return nil
		}
		return refuse(name)
	}}}
	for _, name := range strings.Fields("engine async_jobs primes provider-path provparam propquery config rand writerand") {
		all = append(all, flags.Flag{Name: name, Arg: "VALUE", Set: refuse})
	}
	return all
}

// WithoutFlag is -without.
func WithoutFlag(help string, add func(Mask)) flags.Flag {
	all, _ := algos.ParseFeature("all")
	names := append(all.Names(), "all")
	return flags.Flag{Name: "without", Arg: "FEATURE,…", Help: help, Values: flags.OneOf(names...), Set: func(value string) error {
		mask := Mask{Name: "without " + strings.ToLower(value)}
		err := eachItem(value, func(item string) error {
			feature, ok := algos.ParseFeature(item)
			if mask.Features |= feature; !ok {
				return fmt.Errorf("no such feature; %s", words.Hint(item, names, "use "+strings.Join(names, ", ")))
			}
			return nil
		})
		add(mask)
		return err
	}}
}

// AgainstFlag is -against.
func AgainstFlag(help string, commands *[][]string) flags.Flag {
	return flags.Flag{Name: "against", Arg: "COMMAND", Help: help, Values: flags.Values{Files: true, Words: flags.OneOf("openssl").Words},
		Set: func(value string) error {
			command, err := words.Split(value)
			if err == nil && len(command) == 0 {
				return errors.New("give a command, such as openssl")
			}
			*commands = append(*commands, command)
			return err
		}}
}

// ImplFlag is the -impl of a command that runs one kernel.
func ImplFlag(impl *algos.Impl) flags.Flag {
	return flags.Choice("impl", "I", impl, impls, "use the tuned, the portable or the go kernel")
}

func (o *Options) setSeconds(value string) error {
	const least = 0.001
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(seconds) || seconds < least || seconds > mostSeconds {
		return fmt.Errorf("give a number from %g to %d, such as 3 or 0.5", least, mostSeconds)
	}
	o.Stretch = time.Duration(math.Round(seconds * float64(time.Second)))
	return nil
}

func (o *Options) addSizes(value string) error {
	return eachItem(value, func(item string) error {
		digits := strings.TrimRight(item, "kKmMgG")
		shift, ok := map[string]int{"": 0, "k": 10, "m": 20, "g": 30}[strings.ToLower(item[len(digits):])]
		n, err := whole(digits, 1, mostBuffers>>shift)
		if err != nil || !ok {
			return errors.New("give sizes from 1 to 1g, such as 16,1420,16k")
		}
		if o.Sizes = appendNew(o.Sizes, int(n)<<shift); len(o.Sizes) > mostSizes {
			return fmt.Errorf("give at most %d sizes", mostSizes)
		}
		return nil
	})
}

// AddWorkers is -multi.
func (o *Options) AddWorkers(value string) error {
	return eachItem(value, func(item string) error {
		n, err := whole(item, 1, mostWorkers)
		o.Multi = appendNew(o.Multi, int(n))
		return err
	})
}

func whole(text string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("give a whole number from %d to %d", least, most)
	}
	return n, nil
}

func eachItem(list string, use func(item string) error) error {
	for item := range strings.SplitSeq(list, ",") {
		if err := use(strings.TrimSpace(item)); err != nil {
			return err
		}
	}
	return nil
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
