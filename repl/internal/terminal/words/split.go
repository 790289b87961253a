// Package words splits command lines without a shell, finds the word that was probably meant, and
// wraps and counts in prose.
package words

import (
	"fmt"
	"os"
	"strings"
)

// escapable is what a backslash escapes outside quotes. Before anything else it stands for itself, as
// in a Windows path.
const escapable = ` '"#~`

// Split cuts a line into words at blanks. Single and double quotes keep blanks, a word that starts
// with # begins a comment, and a leading ~ is the home directory.
func Split(line string) ([]string, error) {
	var words []string
	for {
		line = strings.TrimLeft(line, blanks)
		if line == "" || line[0] == '#' {
			return words, nil
		}
		word, rest, err := next(line)
		if err != nil {
			return nil, err
		}
		words, line = append(words, word), rest
	}
}

const blanks = " \t\r\n"

// next reads the word at the start of line.
func next(line string) (word, rest string, err error) {
	var text strings.Builder
	if home := homeAt(line); home != "" {
		text.WriteString(home)
		line = line[1:]
	}
	for line != "" && strings.IndexByte(blanks, line[0]) < 0 {
		switch c := line[0]; {
		case c == '"' || c == '\'':
			quoted, after, closed := strings.Cut(line[1:], string(c))
			if !closed {
				return "", "", fmt.Errorf("a quote (%c) is never closed", c)
			}
			text.WriteString(quoted)
			line = after
		case c == '\\' && len(line) > 1 && strings.IndexByte(escapable, line[1]) >= 0:
			text.WriteByte(line[1])
			line = line[2:]
		default:
			text.WriteByte(c)
			line = line[1:]
		}
	}
	return text.String(), line, nil
}

// homeAt returns the home directory if text starts with a ~ that stands for it.
func homeAt(text string) string {
	rest, ok := strings.CutPrefix(text, "~")
	if !ok || rest != "" && strings.IndexByte(blanks+"/"+string(os.PathSeparator), rest[0]) < 0 {
		return ""
	}
	home, _ := os.UserHomeDir() // without one, the ~ stays
	return home
}

// Home expands a leading ~ in a path.
func Home(path string) string {
	if home := homeAt(path); home != "" {
		return home + path[1:]
	}
	return path
}

// Join is the inverse of Split.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsAny(word, blanks+`'"\`) || word[0] == '#' || word[0] == '~' {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Escape writes part of a word so that Split reads it back, without quotes around it.
func Escape(part string) string {
	return strings.NewReplacer(" ", `\ `, "'", `\'`, `"`, `\"`).Replace(part)
}
