package paste

import (
	"fmt"
	"testing"
)

func TestRunsUnderOneHeader(t *testing.T) {
	const want = "md5 hash: 16=1000\nsm3 hash: 16=3000\n--\nmd5 hash: 16=2000\nsm3 hash: 16=4000"
	alternating := func(row, first, second string) string {
		text := "type 16 bytes\n"
		for i, label := range []string{"md5", "md5", "sm3", "sm3"} {
			text += fmt.Sprintf(row, label, fmt.Sprintf("%d.00k", i+1), []string{first, second}[i%2]) + "\n"
		}
		return text
	}
	check(t, []example{
		{name: "in brackets", text: alternating("%s %s (%s)", "little", "big"), want: want, names: "little|big"},
		{name: "after an arrow", text: alternating("%s %s <- %s", "little", "big"), want: want, names: "little|big"},
		{name: "before the label", text: alternating("%[3]s: %[1]s %[2]s", "A55", "A76"), want: want, names: "A55|A76"},
		{name: "in the label", text: alternating("%[1]s (%[3]s) %[2]s", "gcc", "clang"), want: want, names: "gcc|clang"},
		{name: "after the label", text: alternating("%[1]s %[3]s %[2]s", "before", "after"), want: want, names: "before|after"},
		{name: "in a patch", text: alternating("%[3]s%[1]s %[2]s", "-", "+"), want: want},
		{name: "by place alone", text: alternating("%s %s%s", "", ""), want: want},
		{name: "a row of either", text: alternating("%s %s%s", "", "") + "rc4 5.00k", want: want, omitted: []string{"6: nothing says which"}},
		{name: "in any order", text: "type 16 bytes\nmd5 1.00k (a)\nmd5 2.00k (b)\nsm3 4.00k (b)\nsm3 3.00k (a)", want: want, names: "a|b"},
		{name: "cores never share a run", text: "type 16 bytes\nmd5 1.00k (Cortex-A55)\nsm3 2.00k (Cortex-A76)", want: "md5 hash: 16=1000\n--\nsm3 hash: 16=2000"},
		{name: "remarks do", text: "type 16 bytes\nmd5 1.00k (software)\nsm3 2.00k (hardware)", want: "md5 hash: 16=1000\nsm3 hash: 16=2000"},
		{name: "an operation is no tag", text: "type 16 bytes\nrc4 (decrypt) 1.00k\nrc4 2.00k", want: "rc4 decrypt: 16=1000\nrc4 encrypt: 16=2000"},
		{name: "public keys", text: "rsa 512 bits 0.002000s 0.000050s 500.0 20000.0 (a)\nrsa 512 bits 0.001000s 0.000025s 1000.0 40000.0 (b)",
			want: "rsa512: sign=500 verify=20000\n--\nrsa512: sign=1000 verify=40000", names: "a|b"},
	})

	runs, _ := read([]byte("OpenSSL 3.0.9, built on 1 Jun 2023\n" + alternating("%s %s (%s)", "Cortex-A55", "Cortex-A76")))
	for i, design := range []string{"Cortex-A55", "Cortex-A76"} {
		if facts := runs[i].Facts; facts.Design != design || facts.Version != "3.0.9" || facts.Built != "1 Jun 2023" {
			t.Errorf("run %d has %+v", i+1, facts)
		}
	}
	runs, _ = read([]byte("version: 3.0.9\n" + alternating("%s %s (%s)", "ours", "OpenSSL 1.1.1w")))
	if version := runs[1].Facts.Version; version != "1.1.1w" {
		t.Errorf("the banner's %s went to a run of another release", version)
	}
}

func TestHeadingsNameRuns(t *testing.T) {
	const table = "\ntype 16 bytes\nmd5 1.00k\n"
	const one, two = "md5 hash: 16=1000", "md5 hash: 16=1000\n--\nmd5 hash: 16=1000"
	var examples []example
	for _, heading := range []string{
		"Odroid C4", "Odroid C4:", "## Odroid C4\n\nIt has a fan.", "**Odroid C4**\nIt has a fan.", "Odroid C4\n=========", "=== Odroid C4 ===", "<h3>Odroid C4</h3>",
		"Results on my Odroid C4:", "# Boards\n## Odroid C4\n### Results", "Odroid C4\nDebian 12\nKernel: 6.1", "Odroid C4\n$ uname -a\nme@box:~$ openssl speed md5\nversion: 3.0.9",
	} {
		examples = append(examples, example{name: heading, text: heading + table, want: one, names: "Odroid C4"})
	}
	for _, other := range []string{"Here is what I get:", "Results:", "## MD5", "Hi all,", "$ lscpu", "OpenSSL 3.6.5 (compatible; sslspeed 1.2.0)", "Bob\nI ran it again."} {
		examples = append(examples, example{name: other, text: other + table, want: one, names: "pasted"})
	}
	check(t, append(examples, []example{
		{name: "over several runs", text: "## Pi 4" + table + "real 0m3.1s" + table, want: two, names: "Pi 4|Pi 4"},
		{name: "not past prose", text: "## Pi 4" + table + "And this is my laptop." + table, want: two, names: "Pi 4|pasted"},
		{name: "nested", text: "# Boards\n## Pi 4\n### 64-bit" + table + "## Pi 5\n### 64-bit" + table, want: two, names: "Pi 4, 64-bit|Pi 5, 64-bit"},
		{name: "with versions", text: "## Pi\nversion: 3.0.9" + table + "version: 3.5.0" + table, want: two, names: "Pi, OpenSSL 3.0.9|Pi, OpenSSL 3.5.0"},
		{name: "under one header", text: "type 16 bytes\nBefore:\nmd5 1.00k\nAfter:\nsm3 2.00k\nmd5 3.00k", want: one + "\n--\nsm3 hash: 16=2000\nmd5 hash: 16=3000", names: "Before|After"},
		{name: "with a tag", text: "## Rock 5B\ntype 16 bytes\nmd5 1.00k (big)\nmd5 1.00k (little)", want: two, names: "Rock 5B, big|Rock 5B, little"},
		{name: "above progress lines", text: "Pi 4\nDoing md5 for 1s on 16 size blocks: 125 md5's in 2.00s", want: one, names: "Pi 4"},
	}...))
}
