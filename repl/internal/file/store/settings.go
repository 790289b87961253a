package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sslspeed/repl/internal/file/safefile"
)

// settings keeps every key as it was read, so that what a later release wrote survives this one.
type settings map[string]json.RawMessage

const (
	schemaKey = "schema"
	themeKey  = "theme"
)

var errDamaged = errors.New("damaged")

func readSettings() (path string, s settings, err error) {
	folder, err := configFolder()
	if err != nil {
		return "", nil, err
	}
	path = filepath.Join(folder, "settings.json")
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, settings{schemaKey: json.RawMessage("1")}, nil
	case err != nil:
		return path, nil, fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	// Editors on Windows may save it with a byte-order mark, or as UTF-16.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || json.Unmarshal(data, &s) != nil || s == nil {
		return path, nil, fmt.Errorf("%s is %w; `theme NAME` starts it afresh", path, errDamaged)
	}
	return path, s, nil
}

// Theme returns the name of the theme that was chosen, if one was.
func Theme() (name string, err error) {
	path, s, err := readSettings()
	if path == "" {
		return "", nil // with no home there are no settings, which is no fault
	}
	if err == nil && s[themeKey] != nil && json.Unmarshal(s[themeKey], &name) != nil {
		err = fmt.Errorf("the theme in %s is not a name", path)
	}
	return name, err
}

// SetTheme remembers a theme. A damaged file is not lost but moved aside, and keptAs says where to.
func SetTheme(name string) (keptAs string, err error) {
	path, s, err := readSettings()
	if errors.Is(err, errDamaged) {
		keptAs = path + ".damaged"
		if err := os.Rename(path, keptAs); err != nil {
			return "", err
		}
		path, s, err = readSettings()
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return keptAs, err
	}
	s[themeKey], _ = json.Marshal(name) // any string can be encoded
	return keptAs, safefile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	})
}
