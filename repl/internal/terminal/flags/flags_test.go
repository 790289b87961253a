package flags

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	var quick bool
	var out, format string
	set := Set{Flags: []Flag{
		Switch("quick", &quick, "q"), Path("out", "FILE", &out, "o"), Choice("format", "F", &format, []string{"csv", "json"}, "f"),
	}}
	rest, err := set.Parse(strings.Fields("md5 --quick - -out -x -format=CSV sha1 -- -y"))
	if err != nil || !quick || out != "-x" || format != "csv" || !slices.Equal(rest, []string{"md5", "-", "sha1", "-y"}) {
		t.Errorf("got %q, %v, with %v %q %q", rest, err, quick, out, format)
	}
	for line, want := range map[string]string{
		"-quik":       "unknown flag -quik; did you mean -quick?",
		"-zzzzzz":     "unknown flag -zzzzzz; -help lists them",
		"-quick=1":    "-quick takes no value",
		"md5 -out":    "-out needs a value: -out FILE",
		"-format xml": "-format xml: use one of csv, json",
	} {
		if _, err := set.Parse(strings.Fields(line)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
	if _, err := set.Parse([]string{"--help"}); !errors.Is(err, ErrHelp) {
		t.Errorf("got %v for --help", err)
	}
}
