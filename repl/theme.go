package repl

import (
	"context"
	"fmt"

	"sslspeed/repl/internal/file/store"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/themes"
	"sslspeed/tui"
)

func themeCommand() command {
	return command{
		name: "theme", usage: "[NAME]", summary: "Preview the themes, or switch to one and remember it",
		words: flags.Values{Words: themes.Names},
		setUp: withoutFlags(func(_ context.Context, s *session, given invocation) error {
			if err := given.atMost(1); err != nil {
				return err
			}
			if len(given.words) == 1 {
				return switchTheme(s, given.words[0])
			}
			for _, name := range themes.Names() {
				theme, _ := themes.Named(name)
				previewTheme(s, theme)
			}
			s.hint("%s switches.", s.typed("theme NAME"))
			return nil
		}),
	}
}

func previewTheme(s *session, theme themes.Theme) {
	mark := " "
	if theme.Name() == s.currentTheme().Name() {
		mark = "*"
	}
	theme = theme.For(s.out.file)
	fmt.Fprintf(s.out, "%s %s  %s\n%s\n", mark, theme.Paint(themes.Accent, theme.Name()), theme.About(), tui.Preview(theme, textWidth()))
}

func switchTheme(s *session, name string) error {
	theme, known := themes.Named(name)
	if !known {
		return fmt.Errorf("there is no theme %s; %s", flags.Shown(name), words.Hint(name, themes.Names(), "`theme` lists them"))
	}
	s.chosenTheme = &theme
	previewTheme(s, theme)
	keptAs, err := store.SetTheme(theme.Name())
	if keptAs != "" {
		s.warn("the settings were damaged, and are kept as %s", keptAs)
	}
	if err != nil {
		return fmt.Errorf("the theme will not be remembered: %w", err)
	}
	return nil
}
