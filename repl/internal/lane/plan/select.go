package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/classic"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// IDs lists the ids of the algorithms that keep accepts.
func IDs(keep func(algos.Algorithm) bool) []string {
	var ids []string
	for _, a := range algos.All() {
		if keep(a) {
			ids = append(ids, string(a.ID()))
		}
	}
	return ids
}

// Words lists the algorithms and groups that `speed` takes.
func Words() []string {
	return append(IDs(func(algos.Algorithm) bool { return true }), algos.Groups()...)
}

// resolve finds the algorithm that a flag makes of a name.
func resolve(flag, name string) (algos.Algorithm, bool) {
	a, ok := algos.FindEVP(name)
	if !ok || flag == evpFlag {
		return a, ok && !a.PublicKey()
	}
	return algos.Find(flag + "-" + string(a.ID()))
}

func takenBy(flag string) func(algos.Algorithm) bool {
	return func(a algos.Algorithm) bool {
		_, isMAC := a.Base()
		_, ok := resolve(flag, string(a.ID()))
		return ok && !isMAC
	}
}

// Foreign is a row that only an outside OpenSSL has.
type Foreign struct {
	Algorithm  timing.Algorithm
	Operations []timing.Operation
	PublicKey  bool
}

// Ask asks the outside programs about a word that the catalogue lacks. flag is empty for a plain word.
type Ask func(flag, word string) (Foreign, bool)

// selection is the rows that a command line names.
type selection struct {
	algorithms []algos.Algorithm
	typed      map[algos.Algorithm]string // what -evp, -hmac or -cmac called it
	style      classic.Style
	foreign    []Foreign
	byDefault  bool // the command line names none
}

func (o *Options) selectRows(given []string, ask Ask) (selection, error) {
	s := selection{typed: map[algos.Algorithm]string{}, style: classic.Style{Dialect: o.Dialect, EVP: map[timing.Algorithm]bool{}}}
	s.byDefault = len(given)+len(o.Named) == 0 && !o.KEMs && !o.Signatures
	for _, named := range o.Named {
		a, ok := resolve(named.Flag, named.Name)
		if !ok {
			if err := s.addForeign(named.Flag, named.Name, ask); err != nil {
				return s, err
			}
			continue
		}
		if named.Flag == evpFlag {
			s.style.EVP[timing.Algorithm(a.ID())] = true
		}
		s.algorithms, s.typed[a] = append(s.algorithms, a), flags.Shown(named.Name)
	}
	for _, word := range o.withImpliedWords(given) {
		found := algos.Select(word)
		if s.algorithms = append(s.algorithms, found...); len(found) == 0 {
			if err := s.addForeign("", word, ask); err != nil {
				return s, err
			}
		}
	}
	s.algorithms = slices.DeleteFunc(algos.All(), func(a algos.Algorithm) bool { return !slices.Contains(s.algorithms, a) })
	s.style.SortForRunning(s.algorithms)
	return s, o.checkAEAD(s)
}

func (o *Options) withImpliedWords(given []string) []string {
	all := slices.Clone(given)
	if o.KEMs {
		all = append(all, "ml-kem")
	}
	if o.Signatures {
		all = append(all, "rsa", "dsa", "ml-dsa")
	}
	if len(all) == 0 && len(o.Named) == 0 {
		all = o.Dialect.DefaultWords()
	}
	// The bare words hmac and cmac stand for what their flag names, or else for the release's default.
	defaults := map[string]string{hmacFlag: o.Dialect.HMAC(), cmacFlag: "cmac-aes-128-cbc"}
	all = slices.DeleteFunc(all, func(word string) bool {
		return slices.ContainsFunc(o.Named, func(n Named) bool { return n.Flag != evpFlag && strings.EqualFold(word, n.Flag) })
	})
	for i, word := range all {
		all[i] = cmp.Or(defaults[strings.ToLower(word)], word)
	}
	return all
}

func (s *selection) addForeign(flag, word string, ask Ask) error {
	if foreign, ok := ask(flag, word); ok {
		if !slices.ContainsFunc(s.foreign, func(f Foreign) bool { return f.Algorithm == foreign.Algorithm }) {
			s.foreign = append(s.foreign, foreign)
		}
		return nil
	}
	shown := flags.Shown(word)
	if what, known := algos.Lacking(word); known {
		return fmt.Errorf("%s: OpenSSL has %s, but sslspeed does not; measure it with -against, on an OpenSSL that has it", shown, what)
	}
	if flag == "" {
		return fmt.Errorf("Unknown algorithm %s; %s", shown, words.Hint(word, Words(), "`list` shows them all")) //nolint:staticcheck // OpenSSL's wording
	}
	choices := IDs(takenBy(flag))
	if _, exists := algos.FindEVP(word); exists {
		return fmt.Errorf("-%s cannot take %s; it takes names such as %s", flag, shown, choices[len(choices)/2])
	}
	return fmt.Errorf("-%s %s: unknown algorithm; %s", flag, shown, words.Hint(word, choices, "`list` shows them all"))
}

func (o *Options) checkAEAD(s selection) error {
	isAEAD := func(a algos.Algorithm) bool { return a.Family() == algos.AEAD }
	if !o.AEAD || len(s.foreign) > 0 || !s.byDefault && slices.ContainsFunc(s.algorithms, isAEAD) {
		return nil
	}
	return errors.New("-aead needs an AEAD cipher, as in: speed -aead -evp aes-128-gcm")
}

func (o *Options) sizes() []int {
	switch {
	case len(o.Sizes) > 0:
		return slices.Sorted(slices.Values(o.Sizes))
	case o.AEAD:
		return []int{2, 31, 136, 1024, 8192, 16384}
	}
	return []int{16, 64, 256, 1024, 8192, 16384}
}

// tasks lists every cell of the selected rows.
func (o *Options) tasks(s selection) []timing.Task {
	var tasks []timing.Task
	add := func(id timing.Algorithm, label string, op timing.Operation, publicKey bool) {
		sizes := o.sizes()
		if publicKey {
			sizes = []int{0}
		}
		for _, size := range sizes {
			tasks = append(tasks, timing.Task{Case: timing.Case{Algorithm: id, Operation: op, Bytes: size}, Label: label})
		}
	}
	for _, a := range s.algorithms {
		decrypting := o.Decrypt
		if a.PublicKey() && o.Dialect != classic.Native {
			decrypting = o.Dialect == classic.V3 // a release's RSA row has its columns whatever the flags
		}
		for _, op := range a.Usual(decrypting) {
			add(timing.Algorithm(a.ID()), o.Dialect.Label(a, s.typed[a]), timing.Operation(op), a.PublicKey())
		}
	}
	for _, f := range s.foreign {
		for _, op := range f.Operations {
			add(f.Algorithm, string(f.Algorithm), op, f.PublicKey)
		}
	}
	return tasks
}

// tasksLike lists those of the cases that can be measured, narrowed by the command line's words and sizes.
func (o *Options) tasksLike(cases []timing.Case, s selection, ask Ask) ([]timing.Task, error) {
	var rows []timing.Algorithm
	cells, sizes, known := map[timing.Algorithm][]timing.Task{}, map[int]bool{}, map[timing.Algorithm]bool{}
	for _, c := range cases {
		task := timing.Task{Case: c, Label: string(c.Algorithm)}
		a, ours := algos.Find(string(c.Algorithm))
		if ours = ours && timing.Algorithm(a.ID()) == c.Algorithm; ours {
			task.Label = a.Label()
			known[c.Algorithm] = s.byDefault || slices.Contains(s.algorithms, a)
		} else if !s.byDefault {
			known[c.Algorithm] = slices.ContainsFunc(s.foreign, func(f Foreign) bool { return f.Algorithm == c.Algorithm })
		} else if _, asked := known[c.Algorithm]; !asked {
			foreign, ok := ask("", string(c.Algorithm))
			known[c.Algorithm] = ok && foreign.Algorithm == c.Algorithm
		}
		switch {
		case !known[c.Algorithm], slices.Contains(cells[c.Algorithm], task):
		case ours && (a.PublicKey() != (c.Bytes == 0) || !slices.Contains(a.Operations(), algos.Operation(c.Operation))):
		case c.Bytes > 0 && len(o.Sizes) > 0 && !slices.Contains(o.Sizes, c.Bytes):
		default:
			if cells[c.Algorithm] == nil {
				rows = append(rows, c.Algorithm)
			}
			cells[c.Algorithm], sizes[c.Bytes] = append(cells[c.Algorithm], task), true
		}
		if delete(sizes, 0); len(sizes) > mostSizes {
			return nil, fmt.Errorf("that run has more than %d sizes; pick some with -bytes", mostSizes)
		}
	}
	var tasks []timing.Task
	for _, row := range rows {
		tasks = append(tasks, cells[row]...)
	}
	if len(tasks) == 0 {
		return nil, errors.New("that run has no figure for any cell that could be measured here")
	}
	return tasks, nil
}
