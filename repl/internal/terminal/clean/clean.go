// Package clean makes outside text safe to show. Whatever a file or a peer supplies passes through it
// on its way into a report, so that nothing downstream can send the terminal an escape sequence.
package clean

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Line returns text as one line of printable characters, with single spaces, cut to at most limit of them.
func Line(text string, limit int) string {
	printable := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsPrint(r):
			return r
		}
		return -1
	}, ansi.Strip(strings.ToValidUTF8(text, "?")))
	runes := []rune(strings.Join(strings.Fields(printable), " "))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}

// Lines is Line for each of a list, in place.
func Lines(texts []string, limit int) []string {
	for i, text := range texts {
		texts[i] = Line(text, limit)
	}
	return texts
}
