package repl

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sslspeed/repl/internal/terminal/words"
)

// FuzzCommandLine takes a line through completion and through every command's flags, but runs nothing.
func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{
		"speed -seconds=0.5 -bytes 16,1k -impl tuned,go -without aes -multi 2 md5", "openssl dgst -sha1 -hmac 'a b' -- -r",
		"enc -aes-128-cbc -K 00 -iv", "export ~/a\\ b -format", "speed -evp \x1b[2J -against \"a 'b\" -fail-under 1e999", "load 日本 \xff",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if endings, typed := completeLine(line); typed < 0 || typed > utf8.RuneCountInString(line) || !slices.IsSorted(endings) {
			t.Errorf("it completes to %q, after %d runes", endings, typed)
		}
		args, _ := words.Split(line)
		for _, c := range commands() {
			set, _ := c.setUp()
			if _, err := set.Parse(args); err != nil && strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("%s refuses it with more than one plain line: %q", c.name, err)
			}
		}
	})
}
