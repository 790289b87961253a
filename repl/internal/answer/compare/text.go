package compare

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"sslspeed/repl/internal/terminal/words"
)

// WriteText writes the explanation as paragraphs no wider than width, or unwrapped if that is zero.
// It writes nothing if there is nothing to say.
func (e Explanation) WriteText(w io.Writer, width int) {
	var blocks []string
	block := func(heading, bullet string, sentences []string) {
		if len(sentences) == 0 {
			return
		}
		for _, sentence := range sentences {
			if bullet == "" { // the first line stands out to the left
				heading += strings.TrimLeft(words.Wrap("  ", sentence, width), " ")
			} else {
				heading += words.Wrap(bullet, sentence, width)
			}
		}
		blocks = append(blocks, heading)
	}
	if e.Ranking == nil {
		block("", "", e.Verdicts)
	}
	if len(e.Differences) > 0 {
		blocks = append(blocks, "What differs\n"+e.differencesText(width))
	}
	block("Read with care\n", "  ! ", e.Warnings)
	block("Not compared\n", "  - ", e.Unmatched)
	block("Why\n", "  - ", e.Causes)
	if e.Ranking != nil { // its table follows, so that it is what stays on the screen
		block("", "", slices.Concat(e.Verdicts, e.Ranking.Notes))
	}
	fmt.Fprint(w, strings.Join(blocks, "\n"))
}

// differencesText gives each value a line, with the lanes that have it.
func (e Explanation) differencesText(width int) string {
	var text strings.Builder
	for _, d := range e.Differences {
		var values []string
		lanes := map[string][]string{}
		for lane, value := range d.Values {
			if lanes[value] == nil {
				values = append(values, value)
			}
			lanes[value] = append(lanes[value], e.Lanes[lane])
		}
		topic := d.Topic
		for _, value := range values {
			// A lane that is named for its version need not say it twice.
			if who := words.List(lanes[value]); who != value {
				value = who + ": " + value
			}
			text.WriteString(words.Wrap(fmt.Sprintf("  %-11s", topic), value, width))
			topic = ""
		}
	}
	return text.String()
}
