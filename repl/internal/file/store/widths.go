package store

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"time"

	"sslspeed/repl/internal/file/safefile"
)

// A sweep knows a free core by its witness's width, and a neighbour that never leaves would pass for
// none. So the width that runs have found on each kind of free core is kept. Losing it costs only that.

// widthLife is how long a width is believed without being seen again, in case the machine has changed.
const widthLife = 30 * 24 * time.Hour

type knownWidth struct {
	Width float64   `json:"width"`
	Seen  time.Time `json:"seen"`
}

func readWidths() (path string, widths map[string]knownWidth) {
	state, err := stateFolder()
	if err != nil {
		return "", nil
	}
	path = filepath.Join(state, "cores.json")
	data, _ := os.ReadFile(path) // there is none before the first sweep
	if json.Unmarshal(data, &widths) != nil || widths == nil {
		widths = map[string]knownWidth{}
	}
	return path, widths
}

// KnownWidth returns the width that was last found on a free core of this kind, or zero.
func KnownWidth(kind string) float64 {
	_, widths := readWidths()
	if time.Since(widths[kind].Seen) > widthLife {
		return 0
	}
	return widths[kind].Width
}

// RememberWidth keeps a width that a run found on a free core.
func RememberWidth(kind string, width float64) {
	path, widths := readWidths()
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	widths[kind] = knownWidth{width, time.Now()}
	_ = safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(widths) })
}
