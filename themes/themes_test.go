package themes

import (
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func setEnvironment(t *testing.T, values map[string]string) {
	for _, name := range []string{"TERM", "COLORTERM", "NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE", "LANG"} {
		t.Setenv(name, values[name])
	}
}

func TestEveryThemeKeepsToItsDepth(t *testing.T) {
	allowed := map[depth]*regexp.Regexp{
		noEscapes:  regexp.MustCompile(`^x$`),
		noColour:   regexp.MustCompile(`^(\x1b\[[12]m)?x`),
		colours16:  regexp.MustCompile(`^(\x1b\[([12]|(1;)?[39][0-7])m)?x`),
		colours256: regexp.MustCompile(`^(\x1b\[([12]|(1;)?[34]8;5;\d+)m)?x`),
		trueColour: regexp.MustCompile(`^(\x1b\[([12]|(1;)?[34]8;2(;\d+){3})m)?x`),
	}
	for _, name := range Names() {
		named, ok := Named(name)
		if !ok || named.Name() != name || named.About() == "" {
			t.Fatalf("%s is listed, but is %+v", name, named)
		}
		for d, pattern := range allowed {
			theme := newTheme(named.palette, d)
			for role := range roles + 1 {
				if painted := theme.Paint(role, "x"); !pattern.MatchString(painted) || ansi.Strip(painted) != "x" {
					t.Errorf("%s, depth %d, role %d: %q", name, d, role, painted)
				}
			}
			if d != noEscapes && theme.Paint(Accent, "x") == "x" {
				t.Errorf("%s has no accent at depth %d", name, d)
			}
		}
	}
}

// luminance is as WCAG 2 defines it.
func luminance(rgb uint32) (sum float64) {
	for i, weight := range []float64{0.0722, 0.7152, 0.2126} {
		channel := float64(rgb>>(8*i)&0xff) / 255
		if channel <= 0.04045 {
			sum += weight * channel / 12.92
		} else {
			sum += weight * math.Pow((channel+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func TestTextCanBeRead(t *testing.T) {
	for _, p := range palettes {
		ground := luminance(0x14171f)
		if p == &light {
			ground = 1
		}
		for role := range roles {
			if p.ramp == nil || slices.Contains([]Role{Plain, Strong, Faint, Selected}, role) {
				continue
			}
			ink := luminance(p.colour(role).rgb)
			if contrast := (max(ink, ground) + 0.05) / (min(ink, ground) + 0.05); contrast < 4.5 {
				t.Errorf("%s, role %d: a contrast of %.1f", p.name, role, contrast)
			}
		}
	}
}

func TestDepthComesFromTheEnvironment(t *testing.T) {
	for _, test := range []struct {
		environment map[string]string
		want        depth
	}{
		{map[string]string{"TERM": "xterm-256color", "COLORTERM": "truecolor"}, trueColour},
		{map[string]string{"TERM": "tmux-256color"}, colours256},
		{map[string]string{"TERM": "linux"}, colours16},
		{map[string]string{"TERM": "vt100"}, noColour},
		{map[string]string{"TERM": "xterm", "COLORTERM": "24bit", "NO_COLOR": "1"}, noColour},
		{map[string]string{"TERM": "dumb", "COLORTERM": "truecolor"}, noEscapes},
	} {
		setEnvironment(t, test.environment)
		if terminalDepth() != test.want {
			t.Errorf("%v: depth %d, want %d", test.environment, terminalDepth(), test.want)
		}
	}
}

func TestAFileGetsNoEscapes(t *testing.T) {
	setEnvironment(t, map[string]string{"TERM": "xterm", "COLORTERM": "truecolor"})
	file, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	theme := Default().For(file)
	if err := file.Close(); err != nil || theme.Paint(Bad, "x") != "x" || theme.Name() != "dark" {
		t.Errorf("%s painted %q (%v)", theme.Name(), theme.Paint(Bad, "x"), err)
	}
}

func TestOnlyALocaleThatIsNotUTF8GetsASCII(t *testing.T) {
	for locale, want := range map[string]bool{
		"": false, "en_GB": false, "C.UTF-8": false, "de_DE.utf8@euro": false, "UTF-8": false,
		"C": true, "POSIX": true, "en_US.ISO-8859-1": true,
	} {
		setEnvironment(t, map[string]string{"LC_ALL": locale, "LANG": "en_US.UTF-8"})
		if Default().For(nil).ASCII() != want {
			t.Errorf("LC_ALL=%s: want ASCII %t", locale, want)
		}
	}
}

func TestTheDefaultSuitsTheBackground(t *testing.T) {
	for colours, want := range map[string]string{"": "dark", "15;0": "dark", "7;8": "dark", "0;15": "light", "0;default;7": "light", "0;default": "dark"} {
		setEnvironment(t, map[string]string{"COLORFGBG": colours})
		if Default().Name() != want {
			t.Errorf("COLORFGBG=%s gives %s", colours, Default().Name())
		}
	}
}
