package format

import (
	"strings"
	"testing"

	"sslspeed/repl/internal/answer/advice"
	"sslspeed/repl/internal/fixture"
	"sslspeed/repl/internal/openssh"
	"sslspeed/timing"
)

func TestAdviceSurvivesEveryFormat(t *testing.T) {
	const slow, fast, mac = "chacha20-poly1305@openssh.com", "aes256-gcm@openssh.com", "umac-64-etm@openssh.com"
	const line = "Ciphers " + fast + "," + slow + ",aes128-ctr\n"
	var tasks, primitives []timing.Task
	for _, c := range []timing.Case{
		openssh.NewSuite(slow, mac).Case(), openssh.NewSuite("aes128-ctr", mac).Case(), openssh.NewSuite(fast, mac).Case(),
		openssh.ExchangeCase("sntrup761x25519-sha512@openssh.com"),
	} {
		tasks = append(tasks, timing.Task{Case: c, Label: string(c.Algorithm)})
	}
	for _, c := range advice.For("ssh").Cases() {
		primitives = append(primitives, timing.Task{Case: c, Label: string(c.Algorithm)})
	}
	real := fixture.Report("OpenSSH 9.2p1", 1, tasks)
	real.Origin, real.Facts.Program, real.Facts.Version = timing.Peer, "OpenSSH", "9.2p1"
	real.Facts.Settings = openssh.Setup{Cipher: slow, MAC: mac, Ciphers: slow + ",aes128-ctr," + fast}.Settings()
	for i, rate := range []float64{4e8, 5e8, 8e8, 10} {
		real.Results[i].Rate = rate
	}
	reports := []timing.Report{real, fixture.Report("tuned", 1, primitives)}

	for _, f := range []Format{Text, Markdown, HTML} {
		if file := written(t, f, reports...); !strings.Contains(string(file), line) || strings.Contains(string(file), "no cell in common") {
			t.Errorf("%s has\n%s", f, file)
		}
	}
	for _, f := range []Format{JSON, CSV, Text, Markdown} {
		got, omitted, err := Read(t.Context(), written(t, f, reports...))
		text := advice.Text(got)
		if err != nil || len(omitted) > 0 || len(got) != 2 || !strings.HasSuffix(text, line) || !strings.Contains(text, "2.00× as fast") {
			t.Errorf("%s gives %d runs, %v, %v and\n%s", f, len(got), omitted, err, text)
		}
	}
}
