package repl

import (
	"fmt"
	"io"
	"os"
	"strings"

	"sslspeed/repl/internal/file/safefile"
	"sslspeed/repl/internal/file/store"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/console"
	"sslspeed/themes"
	"sslspeed/timing"
	"sslspeed/tui"
)

// session is what lasts from one command to the next. Flags never do.
type session struct {
	console *console.Console
	lines   console.Lines // nil unless at the prompt
	out     *output
	err     *os.File

	warnedOfHistory bool
	chosenTheme     *themes.Theme
	measured        []timing.Report // the last run measured here, which stays even if saving it failed
	shown           []timing.Report // the last result of any command, which export writes
}

// output is standard output. It keeps its first error, which is checked when the command ends.
type output struct {
	file    *os.File
	err     error
	midLine bool // the last byte was no new line
}

func (o *output) Write(p []byte) (n int, _ error) {
	if o.err == nil && len(p) > 0 {
		o.midLine = p[len(p)-1] != '\n'
		if n, o.err = o.file.Write(p); o.err != nil {
			o.err = fmt.Errorf("cannot write the output: %w", safefile.Cause(o.err))
		}
	}
	return n, o.err
}

// attended reports whether a person is typing at our prompt, and can be asked things.
func (s *session) attended() bool { return s.lines != nil && s.console.Interactive() }

// theme returns the user's theme, as a file can show it.
func (s *session) theme(out *os.File) themes.Theme {
	if !console.IsTerminal(out) {
		return themes.Theme{}.For(out)
	}
	return s.currentTheme().For(out)
}

func (s *session) currentTheme() themes.Theme {
	if s.chosenTheme == nil {
		name, err := store.Theme()
		theme, known := themes.Named(name)
		if !known {
			theme = themes.Default()
		}
		s.chosenTheme = &theme
		if err != nil {
			s.warn("%v", err)
		} else if name != "" && !known {
			s.warn("the settings name a theme %s, which does not exist; `theme` lists them", name)
		}
	}
	return *s.chosenTheme
}

func (s *session) screen(keyboard *console.Keyboard) tui.Screen {
	return tui.Screen{In: keyboard, Out: s.out.file, Theme: s.theme(s.out.file), Suspend: keyboard.Suspend}
}

// say writes one line to standard error. File names and the like get no chance to steer the terminal.
// A remark is wrapped to the window; an error stays whole, to be copied and searched for.
func (s *session) say(role themes.Role, lead, text string) {
	const longestMessage = 1000
	theme := s.theme(s.err)
	if text = clean.Line(text, longestMessage); lead != "" {
		lead += ": "
	}
	var lines strings.Builder
	if role != themes.Bad && console.IsTerminal(s.err) && console.Width() > 0 {
		wrap(&lines, lead, strings.Split(text, " "), console.Width())
	} else {
		fmt.Fprintln(&lines, lead+text)
	}
	if lead != "" {
		fmt.Fprint(s.err, theme.Paint(role, lead), strings.TrimPrefix(lines.String(), lead))
		return
	}
	for line := range strings.Lines(lines.String()) {
		fmt.Fprintln(s.err, theme.Paint(role, strings.TrimSuffix(line, "\n")))
	}
}

func (s *session) complain(command, text string) { s.say(themes.Bad, command, text) }

func (s *session) warn(format string, args ...any) {
	s.say(themes.Warning, "warning", fmt.Sprintf(format, args...))
}

// hint tells a person at a terminal what they might do next.
func (s *session) hint(format string, args ...any) {
	if console.IsTerminal(s.err) {
		s.say(themes.Muted, "", fmt.Sprintf(format, args...))
	}
}

// typed is how the user would give a command from where they are.
func (s *session) typed(command string) string {
	if s.lines == nil {
		command = "sslspeed " + command
	}
	return "`" + command + "`"
}

// wrap writes words in lines of at most width, the first after lead and the others indented as far.
func wrap(w io.Writer, lead string, words []string, width int) {
	line, indent := lead, len([]rune(lead))
	for i, word := range words {
		if i > 0 && len([]rune(line))+1+len([]rune(word)) > width {
			fmt.Fprintln(w, line)
			line = fmt.Sprintf("%*s", indent, "")
		} else if i > 0 {
			line += " "
		}
		line += word
	}
	fmt.Fprintln(w, line)
}

// textWidth is the width to wrap prose to.
func textWidth() int {
	if width := console.Width(); width > 0 {
		return min(width-1, 100)
	}
	return 79
}
