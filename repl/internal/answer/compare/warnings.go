package compare

import (
	"fmt"
	"slices"
	"strings"

	"sslspeed/repl/internal/openssl/release"
	"sslspeed/timing"
)

func (c comparison) warnings() []string {
	warnings := c.otherWork()
	for _, w := range []struct {
		lanes   []string
		message string // about them
	}{
		{c.lanesWhere(offloaded), "In %s, rates were divided by CPU time though part of the time went elsewhere, " +
			"to an engine or to other programs. An engine's are inflated many times over; measure it with -elapsed."},
		{c.lanesWhere(func(r timing.Report) bool { return r.Stopped }), "Measuring was stopped early in %s."},
	} {
		if len(w.lanes) > 0 {
			warnings = append(warnings, fmt.Sprintf(w.message, List(w.lanes)))
		}
	}
	for _, w := range []struct {
		these, others func(timing.Report) bool
		message       string // about both, where there are both
	}{
		{hasOnlyHMAC("hmac-md5"), hasOnlyHMAC("hmac-sha256"), "The word hmac changed its meaning: it is HMAC-MD5 in %s and HMAC-SHA256 in %s. Those rows are not compared."},
		{summed, not(summed), "The figures of %s are summed over several workers (-multi), and those of %s are one thread's."},
		{clockIs(timing.Wall), clockIs(timing.CPU), "Rates are by wall time in %s and by CPU time in %s. On a busy machine wall time gives lower ones."},
		{swept, not(swept), "The sweep in %s reports the undisturbed rate, while plain division in %s counts every disturbance. That can favour the sweep by 10%% or more."},
		{originIs(timing.Own), originIs(timing.Pasted), "The figures of %s are of sslspeed's own kernels, and those of %s were pasted: the ratios may compare machines as much as code."},
	} {
		if these, others := c.lanesWhere(w.these), c.lanesWhere(w.others); len(these) > 0 && len(others) > 0 {
			warnings = append(warnings, fmt.Sprintf(w.message, List(these), List(others)))
		}
	}
	if counts := each(slices.DeleteFunc(slices.Clone(c.Lanes), not(summed)), workers); len(slices.Compact(counts)) > 1 {
		warnings = append(warnings, "The figures of -multi are sums, and there were not the same number of workers in "+List(c.lanesWhere(summed))+".")
	}
	return warnings
}

func (c comparison) lanesWhere(holds func(timing.Report) bool) []string {
	var names []string
	for i, lane := range c.Lanes {
		if holds(lane) {
			names = append(names, c.names[i])
		}
	}
	return names
}

func not(holds func(timing.Report) bool) func(timing.Report) bool {
	return func(r timing.Report) bool { return !holds(r) }
}

func summed(r timing.Report) bool { return workers(r) != "1" }

func swept(r timing.Report) bool { return r.Method == timing.Sweep }

// clockIs passes over -multi, which is always by wall time and has a warning of its own.
func clockIs(clock timing.Clock) func(timing.Report) bool {
	return func(r timing.Report) bool { return r.Clock == clock && !summed(r) }
}

func originIs(origin timing.Origin) func(timing.Report) bool {
	return func(r timing.Report) bool { return r.Origin == origin }
}

func hasOnlyHMAC(id timing.Algorithm) func(timing.Report) bool {
	return func(r timing.Report) bool {
		found := false
		for _, result := range r.Results {
			if strings.HasPrefix(string(result.Algorithm), "hmac-") && result.Algorithm != id {
				return false
			}
			found = found || result.Algorithm == id
		}
		return found
	}
}

// offloaded reports whether a lane's rates are by CPU time, though its work was not all on the CPU.
func offloaded(r timing.Report) bool {
	if r.Clock == timing.Wall || r.Origin == timing.Own {
		return false
	}
	return strings.Contains(r.Command, " -engine") || strings.Contains(r.Facts.Options, "engine(") ||
		r.Origin == timing.Pasted && slices.ContainsFunc(r.Results, func(result timing.Result) bool {
			return result.Shared || strings.HasSuffix(result.Note, "infk")
		})
}

// otherWork warns of rows whose one label stood for different work, once for all rows that are alike.
func (c comparison) otherWork() []string {
	var accounts []string
	rows := map[string][]string{}
	for _, row := range c.rows() {
		if account := c.workIn(row); account != "" {
			if rows[account] == nil {
				accounts = append(accounts, account)
			}
			rows[account] = append(rows[account], RowName(row))
		}
	}
	for i, account := range accounts {
		accounts[i] = fmt.Sprintf("Not the same work in %s: %s.", List(rows[account]), account)
	}
	return accounts
}

// workIn says who timed what in a row, or nothing if all that have figures timed the same.
func (c comparison) workIn(row timing.Row) string {
	var works []string
	lanes := map[string][]string{}
	for lane, cells := range row.Cells {
		i := slices.IndexFunc(cells, func(cell timing.Cell) bool { return cell.Rate > 0 })
		if i < 0 {
			continue
		}
		work := cells[i].Work
		if !release.Departs(work) {
			work = ""
		}
		if lanes[work] == nil && work != "" {
			works = append(works, work)
		}
		lanes[work] = append(lanes[work], c.names[lane])
	}
	if len(lanes) < 2 {
		return ""
	}
	for i, work := range works {
		works[i] = List(lanes[work]) + " timed " + work
	}
	if usual := lanes[""]; usual != nil {
		works = append(works, List(usual)+" did not")
	}
	return strings.Join(works, "; ")
}
