package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sslspeed/repl/internal/file/jsonrun"
	"sslspeed/repl/internal/file/safefile"
	"sslspeed/timing"
)

// Number names a saved run. Numbers count up from 1.
type Number int

// kept is how many runs stay.
const kept = 500

// RunsFolder returns where runs are saved.
func RunsFolder() (string, error) {
	state, err := stateFolder()
	return filepath.Join(state, "runs"), err
}

func (n Number) path(folder string) string { return filepath.Join(folder, fmt.Sprintf("%d.json", n)) }

// numbers lists the folder, oldest first. An empty file is a number that has only been claimed.
func numbers(folder string, withClaimed bool) ([]Number, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", folder, safefile.Cause(err))
	}
	var found []Number
	for _, entry := range entries {
		n, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json"))
		if err != nil || n < 1 || Number(n).path("") != entry.Name() {
			continue
		}
		if info, err := entry.Info(); withClaimed || err == nil && info.Size() > 0 {
			found = append(found, Number(n))
		}
	}
	slices.Sort(found)
	return found, nil
}

// Runs lists the saved runs, oldest first.
func Runs() ([]Number, error) {
	folder, err := RunsFolder()
	if err != nil {
		return nil, err
	}
	return numbers(folder, false)
}

// Load reads a saved run.
func Load(n Number) (file jsonrun.File, err error) {
	folder, err := RunsFolder()
	if err != nil {
		return file, err
	}
	data, err := os.ReadFile(n.path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return file, fmt.Errorf("there is no saved run %d; `runs` lists them", n)
	}
	if err == nil {
		file, err = jsonrun.Read(data)
	}
	if err != nil {
		return file, fmt.Errorf("saved run %d (%s) cannot be read: %w", n, n.path(folder), safefile.Cause(err))
	}
	return file, nil
}

// Slot is the place of one run, which is saved there again as it grows. The zero value has no number yet.
type Slot struct {
	Number Number
	Pasted bool // the run was pasted at a terminal, and not measured here
}

// Save replaces the slot's run, whole or not at all.
func (s *Slot) Save(reports []timing.Report) error {
	folder, err := RunsFolder()
	if err != nil {
		return err
	}
	fresh := s.Number == 0
	if fresh {
		if s.Number, err = claim(folder); err != nil {
			return fmt.Errorf("cannot write in %s: %w", folder, safefile.Cause(err))
		}
	}
	err = safefile.Write(s.Number.path(folder), jsonrun.File{Reports: reports, Pasted: s.Pasted}.Write)
	switch {
	case fresh && err != nil:
		_ = os.Remove(s.Number.path(folder)) // an empty file would do no harm
		s.Number = 0
	case fresh:
		trim(folder)
	}
	return err
}

// claim takes the next number by creating its file, which only one instance can do.
func claim(folder string) (Number, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return 0, err
	}
	taken, err := numbers(folder, true)
	if err != nil {
		return 0, err
	}
	for n := slices.Max(append(taken, 0)) + 1; ; n++ {
		file, err := os.OpenFile(n.path(folder), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return n, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return 0, err
		}
	}
}

// trim removes all but the newest runs. If it fails, a few too many are kept.
func trim(folder string) {
	all, _ := numbers(folder, false)
	for _, n := range all[:max(len(all)-kept, 0)] {
		_ = os.Remove(n.path(folder))
	}
}
