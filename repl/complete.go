package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
)

// completeLine is the prompt's completion.
func completeLine(line string) (endings []string, typed int) {
	// With a mark at its end, the word under the cursor survives splitting even if it is still empty.
	const mark = "\x00"
	split, err := words.Split(line + mark)
	if err != nil || len(split) == 0 || !strings.HasSuffix(split[len(split)-1], mark) {
		return nil, 0
	}
	partial := strings.TrimSuffix(split[len(split)-1], mark)
	values := valuesAfter(split[:len(split)-1], partial)
	var choices []string
	if values.Words != nil {
		choices = values.Words()
	}
	// Several values may stand in one word, as in -impl tuned,go.
	item := partial[strings.LastIndexByte(partial, ',')+1:]
	for _, choice := range choices {
		if ending, ok := strings.CutPrefix(choice, strings.ToLower(item)); ok {
			endings = append(endings, ending+" ")
		}
	}
	if values.Files {
		endings = append(endings, fileEndings(partial)...)
		_, item = filepath.Split(partial)
	}
	slices.Sort(endings)
	return slices.Compact(endings), min(utf8.RuneCountInString(words.Escape(item)), utf8.RuneCountInString(line))
}

// valuesAfter says what may follow the given words.
func valuesAfter(before []string, partial string) flags.Values {
	if len(withoutProgram(append(slices.Clip(before), partial))) == 1 {
		return flags.OneOf(append(commandNames(), "quit")...)
	}
	before = canonical(before)
	c, known := findCommand(before[0])
	if !known {
		return flags.Values{}
	}
	set, _ := c.setUp()
	last := before[len(before)-1]
	if flag, ok := set.Find(strings.TrimLeft(last, "-")); ok && flag.Arg != "" && strings.HasPrefix(last, "-") {
		return flag.Values
	}
	if strings.HasPrefix(partial, "-") {
		return flags.Values{Words: set.Names}
	}
	return c.words
}

func fileEndings(partial string) []string {
	const mostFiles = 200
	folder, start := filepath.Split(partial)
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be read completes to nothing
	var endings []string
	for _, entry := range entries {
		name := entry.Name()
		ending, ok := strings.CutPrefix(name, start)
		if !ok || start == "" && name[0] == '.' || clean.Line(name, len(name)) != name || len(endings) == mostFiles {
			continue
		}
		if info, err := os.Stat(folder + name); err == nil && info.IsDir() {
			endings = append(endings, words.Escape(ending)+string(filepath.Separator))
		} else {
			endings = append(endings, words.Escape(ending)+" ")
		}
	}
	return endings
}
