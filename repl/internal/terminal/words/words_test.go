package words

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("USERPROFILE", "/home/me")
	for line, want := range map[string][]string{
		"":                            nil,
		"\tspeed  md5\r":              {"speed", "md5"},
		`"version" '-v' ""`:           {"version", "-v", ""},
		`-against 'ssh box "a b"'`:    {"-against", `ssh box "a b"`},
		`load my\ file C:\runs\a.txt`: {"load", "my file", `C:\runs\a.txt`},
		"compare a.txt#2 # why":       {"compare", "a.txt#2"},
		"~/a ~ ~b '~/c' d~":           {"/home/me/a", "/home/me", "~b", "~/c", "d~"},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
	if _, err := Split(`export "a.csv`); err == nil {
		t.Error("took an open quote")
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{`a 'b c' "d'e" \# ~`, `x\ y\`, "'' \xff #"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words, err := Split(line)
		if err != nil {
			return
		}
		if again, err := Split(Join(words)); err != nil || !slices.Equal(again, words) {
			t.Errorf("%q came back as %q, %v", words, again, err)
		}
	})
}

func TestNearest(t *testing.T) {
	choices := []string{"speed", "export", "sha256", "sha512", "md4", "md5", "chacha20-poly1305"}
	for word, want := range map[string]string{
		"sped": "speed", "SPEED": "speed", "sha265": "sha256", "exp": "export", "chacha": "chacha20-poly1305", "foo": "", "x": "", "": "",
	} {
		if got := Nearest(word, choices); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, test := range []struct {
		lead, text string
		width      int
		want       string
	}{
		{"use: ", "speed -evp aes-128-gcm now", 18, "use: speed -evp\n     aes-128-gcm\n     now\n"},
		{"\x1b[1m!\x1b[m ", "日本語 日本語 a", 10, "\x1b[1m!\x1b[m 日本語\n  日本語 a\n"},
		{"", "a word-that-is-too-long b", 8, "a\nword-that-is-too-long\nb\n"},
		{"- ", "not wrapped at all", 0, "- not wrapped at all\n"},
	} {
		if got := Wrap(test.lead, test.text, test.width); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestCount(t *testing.T) {
	got := []string{Count(0, "core"), Count(1, "core"), Count(1.0, "core"), Count(1.5, "core")}
	if want := []string{"0 cores", "1 core", "1 core", "1.5 cores"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
