package words

import (
	"cmp"
	"fmt"
	"strings"
)

// Nearest returns the choice that word is most likely a slip for, or "".
func Nearest(word string, choices []string) string {
	const longestWorthTrying = 64
	if word == "" || len(word) > longestWorthTrying {
		return ""
	}
	word = strings.ToLower(word)
	best, least, extended := "", min(len(word)/4+1, 3)+1, ""
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		if d := distance(word, lower); d < least && d < len(word) {
			best, least = choice, d
		}
		if extended == "" && len(word) >= 3 && strings.HasPrefix(lower, word) {
			extended = choice
		}
	}
	if least > 1 {
		return cmp.Or(extended, best)
	}
	return best
}

// Hint is the way out of a mistyped word: "did you mean …?", or otherwise.
func Hint(word string, choices []string, otherwise string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %s?", nearest)
	}
	return otherwise
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
