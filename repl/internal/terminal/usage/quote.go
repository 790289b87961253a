package usage

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

func quoteForShell(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func quoteForFish(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text) + "'"
}

// roffTyped escapes text so that it shows as it must be typed, with no curly quotes or typographic hyphens.
// The result is ASCII, and cannot be taken for a request.
func roffTyped(text string) string {
	var out strings.Builder
	if strings.HasPrefix(text, ".") {
		out.WriteString(`\&`)
	}
	for _, r := range text {
		switch escape, special := roffEscapes[r]; {
		case special:
			out.WriteString(escape)
		case r > unicode.MaxASCII:
			fmt.Fprintf(&out, `\[u%04X]`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

var roffEscapes = map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '~': `\(ti`, '…': "..."}

// roffProse also sets `quoted` commands in bold.
func roffProse(text string) string {
	return regexp.MustCompile("`([^`]*)`").ReplaceAllString(roffTyped(text), `\fB$1\fP`)
}
