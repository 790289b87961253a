package library

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sslspeed/repl/internal/lane/kernels"
	"sslspeed/repl/internal/lane/library/worker"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/openssl/capability"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/work"
	"sslspeed/timing"
)

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{worker.Argument}) {
		os.Exit(worker.Main())
	}
	os.Exit(m.Run())
}

func installed(t *testing.T, word string) string {
	found, err := Find(word)
	if err != nil {
		t.Skip(err)
	}
	return found[0].Path
}

// race does two operations in each cell of the libraries' lanes, and makes sure that no process is left.
func race(t *testing.T, args ...string) []timing.Report {
	t.Helper()
	o := plan.New(&kernels.Provider{}, &Provider{})
	words, err := flags.Set{Flags: o.Flags()}.Parse(append(strings.Fields("-impl none -count 2 -bytes 64"), args...))
	if err != nil {
		t.Fatal(err)
	}
	built, err := o.Build(t.Context(), plan.Request{Words: words})
	if err != nil {
		t.Fatal(err)
	}
	run := timing.Start(t.Context(), built.Plan)
	<-run.Done()
	o.Close()
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		if children, _ := os.ReadFile(list); len(children) > 0 {
			t.Errorf("processes %s are left", children)
		}
	}
	return run.Reports()
}

// expect checks each algorithm's status, and the start of its note after the lane's name.
func expect(t *testing.T, report timing.Report, want map[timing.Algorithm]string) {
	t.Helper()
	if len(report.Results) == 0 {
		t.Error("the lane has no cells")
	}
	for _, r := range report.Results {
		status, note, _ := strings.Cut(want[r.Algorithm], ": ")
		if string(r.Status) != status || !strings.Contains(r.Note, note) {
			t.Errorf("%s: %s (%s); want %s", r.Name(), r.Status, r.Note, want[r.Algorithm])
		}
	}
}

func unsound(t *testing.T) string {
	sound, path := installed(t, "libsodium"), filepath.Join(t.TempDir(), "renamed.so")
	if out, err := exec.Command("cc", "-shared", "-fPIC", "-o", path, "testdata/unsound.c", "-ldl").CombinedOutput(); err != nil {
		t.Skipf("cannot build the test's library: %v %s", err, out)
	}
	return fmt.Sprintf("UNSOUND_REAL=%s %s", sound, path)
}

func TestAFaultCostsOnlyItsCells(t *testing.T) {
	lib := unsound(t)
	reports := race(t, "-lib", lib, "-lib", "UNSOUND_START=1 "+lib, "sha256", "sha512", "sha3-256", "sha3-512", "poly1305", "md5")
	expect(t, reports[0], map[timing.Algorithm]string{
		"sha256": "ok", "sha512": "failed: wrong answer", "sha3-256": "failed: crashed (SIGSEGV", "md5": "unavailable: does not have it",
		"sha3-512": "failed: out of patience", "poly1305": "failed: crypto_onetimeauth_poly1305 failed",
	})
	for _, r := range reports[1].Results {
		if r.Status != timing.Failed || !strings.Contains(r.Note, "SIGABRT") {
			t.Errorf("after a crash in loading, %s is %s (%s)", r.Name(), r.Status, r.Note)
		}
	}
	if name := reports[0].Source; !strings.HasPrefix(name, "libsodium 9.9") || strings.Contains(name, "\033") {
		t.Errorf("the lane is called %q", name)
	}
}

func TestAHangCostsOnlyItsCell(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits")
	}
	defer func(usual time.Duration) { worker.Patience = usual }(worker.Patience)
	worker.Patience = 2 * time.Second
	expect(t, race(t, "-lib", unsound(t), "sha256", "blake2b512")[0], map[timing.Algorithm]string{"sha256": "ok", "blake2b512": "failed: hung"})
}

func TestALibraryForAnotherArchitectureIsNotLoaded(t *testing.T) {
	data, err := os.ReadFile(installed(t, "libsodium"))
	if err != nil {
		t.Fatal(err)
	}
	const machineAt = 18
	binary.LittleEndian.PutUint16(data[machineAt:], uint16(elf.EM_RISCV))
	path := filepath.Join(t.TempDir(), "libsodium.so")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	reports := race(t, "-lib", path, "-lib", "libsodium", "sha256")
	expect(t, reports[0], map[timing.Algorithm]string{"sha256": "failed: built for riscv64"})
	expect(t, reports[1], map[timing.Algorithm]string{"sha256": "ok"})
}

func TestEachLaneHasItsOwnEnvironment(t *testing.T) {
	installed(t, "libcrypto")
	reports := race(t, "-lib", "libcrypto", "-lib", "OPENSSL_ia32cap=0 OPENSSL_armcap=0 libcrypto", "-multi", "2", "-decrypt", "aes-128-gcm", "rsa1024")
	for _, report := range reports {
		expect(t, report, map[timing.Algorithm]string{"aes-128-gcm": "ok", "rsa1024": "ok"})
	}
	plain, masked := reports[0].Facts, reports[1].Facts
	if capability.Mask(masked) == "" || capability.Mask(plain) != "" || slices.Contains(masked.Features, "aes") || reports[0].Source == reports[1].Source {
		t.Errorf("%s has %+v\nand %s has %+v", reports[0].Source, plain, reports[1].Source, masked)
	}
}

// Only OpenSSL keeps an ML-KEM key's matrix, as our kernels do. LD_LIBRARY_PATH can offer newer libraries than the system's.
func TestAKEMThatExpandsItsMatrixIsOtherWork(t *testing.T) {
	for _, name := range []string{"libcrypto", "libgcrypt", "libsodium"} {
		t.Run(name, func(t *testing.T) {
			report := race(t, "-lib", installed(t, name), "ml-kem-768")[0]
			if report.Results[0].Status == timing.Unavailable {
				t.Skip(report.Results[0].Note)
			}
			for _, r := range report.Results {
				want := work.PlainMLKEM
				if report.Facts.Program == "OpenSSL" || r.Operation == "keygen" {
					want = work.Usual(r.Case)
				}
				if r.Status != timing.OK || r.WorkCode != want {
					t.Errorf("%s is %s with the work %q, want %q", r.Name(), r.Status, r.WorkCode, want)
				}
			}
		})
	}
}

func TestProvidersReachTheLibrary(t *testing.T) {
	installed(t, "libcrypto")
	if version := race(t, "-lib", "libcrypto", "sha1")[0].Facts; version.Program != "OpenSSL" || version.Version < "3" {
		t.Skip("it has no providers")
	}
	chosen := race(t, "-lib", "libcrypto", "-provider", "default", "sha256", "bf-cbc")[0]
	expect(t, chosen, map[timing.Algorithm]string{"sha256": "ok", "bf-cbc": "unavailable"})
	if i := slices.IndexFunc(chosen.Results, func(r timing.Result) bool { return r.Kernel == "direct" }); i >= 0 {
		t.Errorf("%s went around the provider", chosen.Results[i].Name())
	}
	expect(t, race(t, "-lib", "libcrypto", "-propquery", "provider=absent", "sha256")[0], map[timing.Algorithm]string{"sha256": "unavailable"})
	expect(t, race(t, "-lib", "libcrypto", "-provider", "absent", "sha256")[0], map[timing.Algorithm]string{"sha256": "failed: cannot take -provider absent"})
}
