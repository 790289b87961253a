package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/answer/advice"
	"sslspeed/repl/internal/answer/reference"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
)

func listCommand() command {
	return command{
		name: "list", usage: "[-1] [ALGORITHM…]", summary: "List the algorithms, their groups and the built-in references",
		about:    "Given algorithms or groups, it shows their kernels on this processor and what one operation is.",
		examples: []string{"list", "list gcm rsa2048", "list -1 classic"},
		words:    flags.Values{Words: plan.Words},
		setUp: func() (flags.Set, action) {
			var bare bool
			set := flags.Set{Flags: []flags.Flag{flags.Switch("1", &bare, "print only ids, one a line")}}
			return set, func(_ context.Context, s *session, given invocation) error {
				selected, err := selectAlgorithms(given.words)
				switch {
				case err != nil:
					return err
				case !bare && len(given.words) == 0:
					writeCatalogue(s)
					return nil
				}
				for _, a := range selected {
					if bare {
						fmt.Fprintln(s.out, a.ID())
					} else {
						writeDetails(s, a)
					}
				}
				return nil
			}
		},
	}
}

// selectAlgorithms returns what the words stand for, and with none, everything.
func selectAlgorithms(given []string) ([]algos.Algorithm, error) {
	var selected []algos.Algorithm
	for _, word := range given {
		found := algos.Select(word)
		selected = append(selected, found...)
		switch _, lacking := algos.Lacking(word); {
		case len(found) > 0:
		case advice.For(word) != nil:
			return nil, fmt.Errorf("%s is a protocol, not an algorithm; `speed %[1]s` ranks its choices", word)
		case isPasswordWord(word):
			return nil, errors.New("`speed password` tunes the password hashes, and `list passwords` describes them")
		case lacking:
			return nil, fmt.Errorf("%s has no kernel here; `speed -lib libcrypto %[1]s` or `-against openssl` measures an OpenSSL that has it", flags.Shown(word))
		default:
			return nil, fmt.Errorf("unknown algorithm %s; %s", flags.Shown(word), words.Hint(word, plan.Words(), "`list` shows them all"))
		}
	}
	return slices.DeleteFunc(algos.All(), func(a algos.Algorithm) bool { return len(given) > 0 && !slices.Contains(selected, a) }), nil
}

// groupBy returns the keys in the order in which they first occur, and the ids under each.
func groupBy(algorithms []algos.Algorithm, key func(algos.Algorithm) string) (keys []string, ids map[string][]string) {
	ids = map[string][]string{}
	for _, a := range algorithms {
		k := key(a)
		if ids[k] == nil {
			keys = append(keys, k)
		}
		ids[k] = append(ids[k], string(a.ID()))
	}
	return keys, ids
}

func writeCatalogue(s *session) {
	entry := func(topic string, names []string) { wrap(s.out, fmt.Sprintf("%-11s", topic), names, textWidth()) }
	var families []algos.Family
	names := map[algos.Family][]string{}
	for _, a := range algos.All() {
		if names[a.Family()] == nil {
			families = append(families, a.Family())
		}
		if name := patternOf(a); !slices.Contains(names[a.Family()], name) {
			names[a.Family()] = append(names[a.Family()], name)
		}
	}
	for _, family := range families {
		entry(string(family), words.Braces(names[family]))
	}
	fmt.Fprintln(s.out)
	entry("groups", algos.Groups())
	entry("advice", append(advice.Names(), passwordWord))
	entry("references", referenceWords())
	fmt.Fprintln(s.out)
	fmt.Fprint(s.out, words.Wrap("", "Braces multiply out as in a shell. `list -1` has every id, and `list WORD` says what each does.", textWidth()))
}

// patternOf returns an algorithm's id with a placeholder for any that it is built on, as in hmac-DIGEST.
func patternOf(a algos.Algorithm) string {
	base, built := a.Base()
	if !built {
		return string(a.ID())
	}
	kind := strings.ToUpper(string(base.Family()))
	if strings.HasSuffix(string(base.ID()), "-cbc") {
		kind += "-cbc"
	}
	return strings.TrimSuffix(string(a.ID()), string(base.ID())) + kind
}

func referenceWords() []string {
	var names []string
	for _, name := range reference.Names() {
		names = append(names, "@"+name)
	}
	return names
}

func writeDetails(s *session, a algos.Algorithm) {
	fmt.Fprintf(s.out, "%s (kernels, best first: %s)\n", a.ID(), strings.Join(a.Kernels(), ", "))
	for _, op := range a.Operations() {
		wrap(s.out, fmt.Sprintf("  %-8s ", op), strings.Fields(a.Work(op)), textWidth())
	}
}
