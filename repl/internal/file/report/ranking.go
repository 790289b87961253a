package report

import "sslspeed/repl/internal/answer/compare"

// rankChart has a bar for each ranked run, in the place of a chart for each cell.
func rankChart(r *compare.Ranking) barChart {
	chart := barChart{Title: "Overall speed", Scale: r.Legend()}
	for _, entry := range r.Entries {
		if entry.Ratio > 0 {
			b := bar{Length: entry.Ratio / r.Entries[0].Ratio, Text: entry.Overall}
			chart.Groups = append(chart.Groups, barGroup{entry.Place + " " + entry.Name, []bar{b}})
		}
	}
	return chart
}

// Length is a ranked run's bar, as a fraction of the fastest's.
func (p page) Length(entry compare.RankEntry) float64 {
	return entry.Ratio / p.Ranking.Entries[0].Ratio
}

func (m *markdown) ranking(r *compare.Ranking) {
	names := []string{"rank", "run", "machine", "overall"}
	for _, column := range r.Columns {
		names = append(names, column.Name+" ("+column.Unit+")")
	}
	m.header(3, names...)
	for _, entry := range r.Entries {
		m.row(append([]string{escape(entry.Place), escape(entry.Name), escape(entry.Machine), "**" + escape(entry.Overall) + "**"}, escapeAll(entry.Figures)...)...)
	}
	m.WriteString("\n")
	m.bullets(r.Remarks())
}
