package clean

import "testing"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[31mmd5\x1b[0m":     "md5",
		"a\x1b]0;title\x07b":     "ab",
		" des\t\r\nede3 ":        "des ede3",
		"a\u202eb\x00c\xff":      "abc?",
		"a label that runs long": "a label t…",
	} {
		if got := Line(text, 10); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
