package format

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sslspeed/timing"
)

func readStored(t *testing.T, name string, edit ...string) []timing.Report {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", filepath.FromSlash(name)))
	if err != nil {
		t.Fatal(err)
	}
	reports, omitted, err := Read(t.Context(), []byte(strings.NewReplacer(edit...).Replace(string(data))))
	if err != nil || len(omitted) > 0 || len(reports) == 0 {
		t.Fatalf("%s: %d runs, %v, %v", name, len(reports), omitted, err)
	}
	return reports
}

func cellsAndWork(reports []timing.Report) string {
	var cells []string
	for _, r := range reports[0].Results {
		cells = append(cells, fmt.Sprintf("%s %s %s", r.Algorithm, r.Operation, r.WorkCode))
	}
	return strings.Join(cells, "; ")
}

// The stored files are what releases wrote, and are never written anew.
func TestStoredFilesStillOpen(t *testing.T) {
	for _, name := range []string{"schema1.json", "schema1.csv", "schema2.json", "schema2.csv"} {
		sameFigures(t, readStored(t, name), race(t))
	}
	const pasted = "kmac256 mac mac-rekeyed; sm4-cbc encrypt buffer; kuznyechik-cbc process ; aes-128-gcm encrypt %s; " +
		"ecdsab233 sign sign-digest; ecdsab233 verify verify-digest"
	const own = "rsa2048 sign rsa-sign; rsa2048 verify key-table; rsa2048 encrypt key-table; rsa2048 decrypt rsa-decrypt-explicit; " +
		"ed25519 sign sign-message; ed25519 verify key-table"
	const peer = "aes-128-gcm encrypt rekeyed; sm3 hash digest; x25519mlkem768 keygen keygen; x25519mlkem768 encaps encaps; x25519mlkem768 decaps decaps"
	for name, want := range map[string]string{
		"paste.json": fmt.Sprintf(pasted, "rekeyed"), "paste.csv": fmt.Sprintf(pasted, "rekeyed"),
		"own.json": own, "own.csv": own, "own.txt": own, "own.md": own, "peer.json": peer, "peer.csv": peer,
	} {
		if got := cellsAndWork(readStored(t, "format1/"+name)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
	if r := readStored(t, "format1/paste.json")[0].Results[0]; !r.Has(timing.Offloaded) || r.Rate != 3e6 {
		t.Errorf("a figure timed under an engine came back as %+v", r)
	}
}

// Text and Markdown of format 1 did not keep a row's work, nor did the CSV of a paste. It is worked out from
// the release where it can be, and is never taken for our own.
func TestOldTablesDoNotPassForEqualWork(t *testing.T) {
	for _, test := range []struct{ file, release, want string }{
		{"race.md", "3.6.5", "rekeyed"}, {"race.txt", "3.6.5", "rekeyed"},
		{"race.md", "1.0.2u", "endless"}, {"race.txt", "1.0.2u", "endless"},
		{"race.md", "1.1.1w", "seal"},        // a race passed -aead
		{"race.txt", "1.1.1w", "unrecorded"}, // text does not tell a race from a paste
	} {
		if r := readStored(t, "format1/"+test.file, "3.6.5", test.release)[1].Results[0]; string(r.WorkCode) != test.want {
			t.Errorf("%+v: got %s", test, r.WorkCode)
		}
	}
	if lane := readStored(t, "format1/multi.csv")[1]; lane.Workers != 2 {
		t.Errorf("%s has %d workers", lane.Source, lane.Workers)
	}
}

func TestWorkDoesNotHangOnItsSentence(t *testing.T) {
	if r := readStored(t, "format1/peer.json", "a new key for each message", "reworded")[0].Results[0]; r.WorkCode != "rekeyed" {
		t.Errorf("format 1: %+v", r)
	}
	if r := readStored(t, "schema2.json", "one endless message", "reworded")[1].Results[3]; r.WorkCode != "endless" || !strings.Contains(r.Work, "endless") {
		t.Errorf("format 2: %+v", r)
	}
}

func TestARowWithoutFiguresDoesNotEndItsTable(t *testing.T) {
	const text = `type             16 bytes     64 bytes    256 bytes
md4              10000.00k    20000.00k    30000.00k
mdc2                     -            -            -
md5              40000.00k    50000.00k    60000.00k
`
	for _, banner := range []string{"", "OpenSSL 3.0.19 (as set out by sslspeed)\nlane: OpenSSL 3.0.19\n"} {
		reports, omitted, _ := Read(t.Context(), []byte(banner+text))
		if len(omitted) > 0 || len(reports) != 1 || reports[0].Results[len(reports[0].Results)-1].Rate != 6e7 {
			t.Errorf("under %q: %+v, leaving out %v", banner, reports, omitted)
		}
	}
}
