package words

import (
	"regexp"
	"strings"
)

var (
	aroundSize = regexp.MustCompile(`^(.*?)(\d{2,})(.*)$`)
	aroundEnd  = regexp.MustCompile(`^(.*\}-?|[^{]*-)([^{}]+)()$`)
)

// Braces shortens a list of names to patterns that a shell would multiply out to the same names, such as
// aes-{128,256}-{cbc,ctr}.
func Braces(names []string) []string { return fold(fold(names, aroundSize), aroundEnd) }

// fold joins the names that differ only in the second of the pattern's three groups.
func fold(names []string, pattern *regexp.Regexp) []string {
	// Names are easier to read, and to search for, than a pattern that is hardly shorter.
	const leastSaved = 10
	type frame struct{ head, tail string }
	var frames []frame
	middles := map[frame][]string{}
	for _, name := range names {
		f, middle := frame{head: name}, ""
		if parts := pattern.FindStringSubmatch(name); parts != nil {
			f, middle = frame{parts[1], parts[3]}, parts[2]
		}
		if middles[f] == nil {
			frames = append(frames, f)
		}
		middles[f] = append(middles[f], middle)
	}
	var folded []string
	for _, f := range frames {
		if saved := (len(middles[f]) - 1) * len(f.head+f.tail); saved >= leastSaved {
			folded = append(folded, f.head+"{"+strings.Join(middles[f], ",")+"}"+f.tail)
			continue
		}
		for _, middle := range middles[f] {
			folded = append(folded, f.head+middle+f.tail)
		}
	}
	return folded
}
