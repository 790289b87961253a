package format

import "time"

// schema is the version of the JSON format. A change that an older reader would misread needs a new
// number, a migration in ReadJSON, and a fixture in testdata.
const schema = 1

// These mirror timing's types, so that a change there cannot silently change what is stored.

type wireFile struct {
	Schema  int       `json:"schema"`
	Creator string    `json:"creator"`
	Runs    []wireRun `json:"runs"`
}

type wireRun struct {
	Source  string       `json:"source"`
	Origin  string       `json:"origin"`
	Command string       `json:"command,omitempty"`
	Started time.Time    `json:"started,omitzero"`
	Method  string       `json:"method,omitempty"`
	Clock   string       `json:"clock,omitempty"`
	Workers int          `json:"workers,omitempty"`
	Stopped bool         `json:"stopped,omitempty"`
	Facts   wireFacts    `json:"facts"`
	Results []wireResult `json:"results"`
}

type wireFacts struct {
	Program   string   `json:"program,omitempty"`
	Version   string   `json:"version,omitempty"`
	Built     string   `json:"built,omitempty"`
	Options   string   `json:"options,omitempty"`
	Compiler  string   `json:"compiler,omitempty"`
	Timer     string   `json:"timer,omitempty"`
	Processor string   `json:"processor,omitempty"`
	Features  []string `json:"features,omitempty"`
	System    string   `json:"system,omitempty"`
	Cores     int      `json:"cores,omitempty"`
	Hertz     float64  `json:"hertz,omitempty"`
}

type wireResult struct {
	Algorithm string       `json:"algorithm"`
	Operation string       `json:"operation"`
	Bytes     int          `json:"bytes,omitempty"`
	Label     string       `json:"label,omitempty"`
	Status    string       `json:"status"`
	Rate      float64      `json:"rate,omitempty"`
	Spread    float64      `json:"spread,omitempty"`
	Shared    bool         `json:"shared,omitempty"`
	Kernel    string       `json:"kernel,omitempty"`
	Work      string       `json:"work,omitempty"`
	Note      string       `json:"note,omitempty"`
	Samples   []wireSample `json:"samples,omitempty"`
}

type wireSample struct {
	Visit int           `json:"visit"`
	Ops   int64         `json:"ops"`
	CPU   time.Duration `json:"cpu_ns"`
	Wall  time.Duration `json:"wall_ns"`
}
