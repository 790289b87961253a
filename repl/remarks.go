package repl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/answer/compare"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
	"sslspeed/timing"
)

func cellName(c timing.Case) string {
	if c.Bytes == 0 {
		return fmt.Sprintf("%s %s", c.Algorithm, c.Operation)
	}
	return fmt.Sprintf("%s at %s", c.Algorithm, words.Count(c.Bytes, "byte"))
}

// remark is one note, and the rows that share it.
type remark struct {
	note   string
	status timing.Status
	rows   []string
}

func remarksOn(report timing.Report) []remark {
	var all []remark
	for _, r := range report.Results {
		i := slices.IndexFunc(all, func(m remark) bool { return m.note == r.Note && m.status == r.Status })
		if r.Note == "" {
			continue
		} else if i < 0 {
			i, all = len(all), append(all, remark{note: r.Note, status: r.Status})
		}
		if !slices.Contains(all[i].rows, string(r.Algorithm)) {
			all[i].rows = append(all[i].rows, string(r.Algorithm))
		}
	}
	return all
}

// explainCells tells why cells are empty, and unless it is to be terse, what else there is to know of them.
func (s *session) explainCells(reports []timing.Report, terse bool) {
	for _, report := range reports {
		lane := ""
		if len(reports) > 1 || report.Origin == timing.Peer {
			lane = "[" + report.Source + "] "
		}
		for _, m := range remarksOn(report) {
			text := lane + m.note
			if len(m.rows) > 1 || !strings.Contains(m.note, m.rows[0]) {
				text = fmt.Sprintf("%s%s: %s", lane, compare.List(m.rows), m.note)
			}
			switch {
			case m.status == timing.Failed:
				s.complain("failed", text)
			case m.status == timing.Unavailable || m.status == timing.Skipped:
				s.say(themes.Warning, "no figure", text)
			case strings.HasPrefix(m.note, plan.WarningMark):
				s.warn("%s%s", lane, strings.TrimPrefix(m.note, plan.WarningMark))
			case !terse:
				s.say(themes.Warning, "note", text)
			}
		}
	}
	if !terse {
		s.warnOfDoubts(reports)
	}
}

func (s *session) warnOfDoubts(reports []timing.Report) {
	var noisy, shared int
	for _, report := range reports {
		for _, r := range report.Results {
			if r.Noisy() {
				noisy++
			}
			if r.Shared {
				shared++
			}
		}
	}
	if noisy > 0 {
		s.warn("%d of %s %s noisy; a quieter machine would repeat better", noisy, words.Count(figures(reports), "cell"), words.Agree(noisy, "was", "were"))
	}
	if shared > 0 && reports[0].Clock == timing.CPU {
		s.warn("%d of %s shared the core with other work, so you would get less than is shown; -elapsed shows how much", shared, words.Count(figures(reports), "cell"))
	} else if shared > 0 {
		s.warn("%d of %s shared the cores with other work, which lowered the figures", shared, words.Count(figures(reports), "cell"))
	}
}

// incomplete reports whether a run did not deliver: a cell failed, nothing had a figure, or an algorithm
// could take none of the sizes.
func incomplete(reports []timing.Report) bool {
	takesSome := map[timing.Algorithm]bool{}
	for _, report := range reports {
		for _, r := range report.Results {
			if r.Status == timing.Failed {
				return true
			}
			a, ours := algos.Find(string(r.Algorithm))
			takesSome[r.Algorithm] = takesSome[r.Algorithm] || !ours || a.Takes(r.Bytes) == nil
		}
	}
	return !reports[0].Stopped && (figures(reports) == 0 || slices.Contains(slices.Collect(maps.Values(takesSome)), false))
}
