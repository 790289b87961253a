package annotation

import (
	"regexp"
	"strings"
)

// Advice is made from a file's figures. Marks around it keep its own tables from being read as more of them.
const adviceBegins, adviceEnds = "(advice from these figures)", "(end of the advice)"

var markedAdvice = regexp.MustCompile(`(?s)` + regexp.QuoteMeta(adviceBegins) + `.*?` + regexp.QuoteMeta(adviceEnds))

// MarkAdvice sets lines of advice between their marks.
func MarkAdvice(lines string) string { return adviceBegins + "\n" + lines + adviceEnds + "\n" }

// WithoutAdvice blanks out what MarkAdvice wrote, and leaves the other lines their numbers.
func WithoutAdvice(text string) string {
	return markedAdvice.ReplaceAllStringFunc(text, func(advice string) string { return strings.Repeat("\n", strings.Count(advice, "\n")) })
}
