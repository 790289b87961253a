package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"sslspeed/timing"
)

//go:embed templates
var templateFiles embed.FS

// laneColours is how many colours the templates have for lanes.
const laneColours = 6

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"colour":   func(lane int) string { return fmt.Sprint("lane", lane%laneColours) },
		"words":    strings.Fields,
		"fraction": func(value float64) string { return fmt.Sprintf("%.3f", value) },
	}).ParseFS(templateFiles, "templates/*"))
})

// page is a document with its charts.
type page struct {
	document
	ByteCharts, KeyCharts  []barChart
	Curves                 []curve
	SharedFacts, LaneFacts []fact
	HasKernels             bool
}

// Verdict is the verdict on a lane after the first.
func (p page) Verdict(lane int) string { return p.Verdicts[lane-1] }

// With returns the page with other tables in place of its own, for the template that draws them.
func (p page) With(grids []grid) page {
	p.Grids = grids
	return p
}

// HTML writes the reports as one page, which needs no script, no other file and no network.
func HTML(w io.Writer, reports []timing.Report) error {
	d, err := newDocument(reports)
	if err != nil {
		return err
	}
	p := page{document: d}
	for _, r := range reports {
		p.HasKernels = p.HasKernels || slices.ContainsFunc(r.Results, func(result timing.Result) bool { return result.Kernel != "" })
	}
	for _, f := range d.Facts {
		if f.Shared() {
			p.SharedFacts = append(p.SharedFacts, fact{f.Topic, f.Values[:1]})
		} else {
			p.LaneFacts = append(p.LaneFacts, f)
		}
	}
	if d.Ranking == nil { // there are too few colours to tell many runs apart
		bytes, keys := barCharts(d.table)
		p.ByteCharts, p.KeyCharts = slices.DeleteFunc(bytes, barChart.lone), slices.DeleteFunc(keys, barChart.lone)
		p.Curves = curves(d.table)
	}
	return templates().ExecuteTemplate(w, "page.html", p)
}
