package report

import (
	"fmt"
	"slices"
	"strings"

	"sslspeed/repl/internal/file/annotation"
	"sslspeed/repl/internal/file/legacy"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// fact is a topic with its value in each lane. A value is empty where it is unknown.
type fact struct {
	Topic  string
	Values []string
}

// Shared reports whether every lane has the same value.
func (f fact) Shared() bool { return len(slices.Compact(slices.Clone(f.Values))) == 1 }

// factList gathers the topics on which any lane has something to say.
type factList struct {
	reports []timing.Report
	all     []fact
}

func (l *factList) add(topic string, value func(timing.Report) string) {
	f := fact{Topic: topic}
	for _, r := range l.reports {
		f.Values = append(f.Values, value(r))
	}
	if !f.Shared() || f.Values[0] != "" {
		l.all = append(l.all, f)
	}
}

// The topics that are there for ReadMarkdown.
const formatTopic, caveatsTopic, workTopic = "Format", "Caveats", "Work"

func annotationFacts(reports []timing.Report) []fact {
	list := factList{reports: reports}
	list.add(caveatsTopic, annotation.Caveats)
	list.add(workTopic, annotation.Work)
	list.add(formatTopic, func(timing.Report) string { return fmt.Sprint(legacy.Format) })
	return list.all
}

func facts(reports []timing.Report) []fact {
	list := &factList{reports: reports}
	add := list.add
	add("Figures", origin)
	add("Program", func(r timing.Report) string { return strings.TrimSpace(r.Facts.Program + " " + r.Facts.Version) })
	add("Library", func(r timing.Report) string { return r.Facts.Path })
	add("Used by", func(r timing.Report) string { return r.Facts.UsedBy })
	add("Environment", func(r timing.Report) string { return strings.Join(r.Facts.Environment, " ") })
	add("Settings", func(r timing.Report) string { return strings.Join(r.Facts.Settings, " ") })
	add("Engine", func(r timing.Report) string { return r.Facts.Engine })
	add("Provider", func(r timing.Report) string { return r.Facts.Provider })
	add("Command", func(r timing.Report) string { return r.Command })
	add("Started", func(r timing.Report) string {
		return when(!r.Started.IsZero(), r.Started.UTC().Format("2006-01-02 15:04 MST"))
	})
	add("Processor", func(r timing.Report) string { return r.Facts.Processor })
	add("Cores", func(r timing.Report) string { return when(r.Facts.Cores > 0, fmt.Sprint(r.Facts.Cores)) })
	add("Host", func(r timing.Report) string { return r.Facts.Host() })
	add("Core free", func(r timing.Report) string {
		return when(r.Witnessed(), fmt.Sprintf("%.0f%% of the time", 100*r.Facts.Free))
	})
	add("Features", func(r timing.Report) string { return strings.Join(r.Facts.Features, " ") })
	add("CPUINFO", func(r timing.Report) string { return r.Facts.CPUInfo })
	add("System", func(r timing.Report) string { return r.Facts.System })
	add("Built", func(r timing.Report) string { return r.Facts.Built })
	add("Options", func(r timing.Report) string { return r.Facts.Options })
	add("Compiler", func(r timing.Report) string { return r.Facts.Compiler })
	add("Method", func(r timing.Report) string { return string(r.Method) })
	add("Clock", func(r timing.Report) string { return r.Clock.Name() })
	add("Timer", func(r timing.Report) string { return r.Facts.Timer })
	add("Workers", func(r timing.Report) string { return when(r.Workers > 0, fmt.Sprint(r.Workers)) })
	add("Stopped early", func(r timing.Report) string { return when(r.Stopped, "yes") })
	return list.all
}

func when(known bool, text string) string {
	if known {
		return text
	}
	return ""
}

var methods = map[timing.Method]string{
	timing.Sweep: "each cell was timed in many short slices, spread through the run. Other activity only ever " +
		"slows a loop, so the figure is the ninth decile of the slices' rates: the undisturbed rate",
	timing.Timed:   "each cell ran for a set time, and the figure is the work done divided by the time taken",
	timing.Counted: "each cell ran a set number of operations, and the figure is that work divided by the time taken",
}

const witnessedMethod = "each cell was timed in many short slices, spread through the run, between loops that show the clock rate and " +
	"whether the core was ours alone. The figure is the cycles of the slices on a free core, at the run's clock rate"

// method says how the figures and the ratios came about.
func method(reports []timing.Report, names []string) []string {
	var lanes grouping
	for i, r := range reports {
		text, stated := methods[r.Method]
		if !stated {
			text = "the method was not stated, and the figures are taken as printed"
		}
		if r.Witnessed() {
			text = witnessedMethod
		}
		if clock := r.Clock.Name(); clock != "" {
			text += ". Time is " + clock
		}
		if r.Workers > 1 {
			text += fmt.Sprintf(". Each figure is the sum of %d workers", r.Workers)
		}
		lanes.add(text, names[i])
	}
	all := lanes.sentences()
	text := lanes.texts[0]
	if len(all) == 1 {
		all[0] = strings.ToUpper(text[:1]) + text[1:] + "."
	}
	switch first := reports[0]; {
	case len(reports) == 1:
	case !slices.ContainsFunc(reports, func(r timing.Report) bool { return !r.RacedWith(first) }):
		all = append(all, "The lanes were raced together, so that disturbances met them alike. A ratio is within the noise "+
			"if its 95% interval holds 1, and the overall ratio is the geometric mean of the cells'.")
	default:
		all = append(all, "The runs were made apart. A ratio is within the noise if its 95% interval holds 1. Without cycles on both sides, "+
			"that interval allows for a host's drift of a third. The overall ratio is the geometric mean of the cells'.")
	}
	return append(all, "1 MB/s is a million bytes a second, or 1000k in the table of openssl speed.")
}

// workFacts lists what one operation was, with the rows that did it as the only value.
func workFacts(table timing.Table) []fact {
	var rows grouping
	for _, section := range table.Sections {
		for _, row := range section.Rows {
			for _, cell := range slices.Concat(row.Cells...) {
				if cell.Work != "" && cell.Rate > 0 {
					rows.add(cell.Work, row.Name())
				}
			}
		}
	}
	var all []fact
	for _, text := range rows.texts {
		all = append(all, fact{text, []string{words.List(rows.names[text])}})
	}
	return all
}
