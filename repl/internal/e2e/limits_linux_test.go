package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// capped runs a shell command with a limit on memory that Linux alone applies to Go's heap.
func (u *user) capped(mebibytes int, command string) outcome {
	u.t.Helper()
	if underRace() {
		u.t.Skip("the race detector needs more memory than that")
	}
	return u.limited(fmt.Sprint("-d ", mebibytes<<10), command)
}

func TestEndlessInputIsRefusedUnderAMemoryCap(t *testing.T) {
	u := newUser(t)
	for command, refusal := range map[string]string{
		"load /dev/zero":                  `^load: /dev/zero is larger than 64 MiB`,
		"load - </dev/zero":               `^load: stdin is larger than 64 MiB`,
		"dgst -sign /dev/zero /dev/null":  `^dgst: /dev/zero is larger than 1 MiB`,
		"</dev/zero":                      `^sslspeed: the line is longer than 1 MiB`,
		"speed -bytes 600m -multi 2 md5":  `^speed: .* the limit is 1 GiB`,
		"speed -bytes 1m -multi 4096 md5": `^speed: .* the limit is 1 GiB`,
	} {
		u.capped(320, "sslspeed "+command).exits(1).complains(refusal)
	}
}

func TestBuffersPastALimitAreRefused(t *testing.T) {
	u := newUser(t)
	const refusal = `^speed: that needs \d+ MiB of buffers, more than this process may have`
	u.capped(320, "sslspeed speed -count 1 -bytes 1g aes-128-ctr").exits(1).complains(refusal)
	u.capped(320, "sslspeed speed -count 1 -bytes 100m -multi 4 aes-128-ctr").exits(1).complains(refusal)
	u.limited("-v 2000000", "sslspeed speed -count 1 -bytes 1g aes-128-ctr").exits(1).complains(refusal)
	// There is room for one such buffer at a time.
	u.write("script", strings.Repeat("speed -count 1 -bytes 200m aes-128-ctr\n", 3))
	u.capped(420, "sslspeed <script").exits(0)
}

func TestWorkersPastALimitAreRefused(t *testing.T) {
	u := newUser(t)
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip(err)
	}
	// The limit counts all of a user's threads, so leave room for those that other programs have.
	threads, _ := filepath.Glob("/proc/[0-9]*/task/*")
	if len(threads) > 3000 {
		t.Skip("too many threads are running")
	}
	cmd := u.command("prlimit", fmt.Sprint("--nproc=", len(threads)+500), "/proc/self/fd/3", "speed", "-testmode", "-bytes", "16", "-multi", "4096", "md5")
	program, err := os.Open(binary) // its folder is closed to other users
	must(t, err)
	defer func() { must(t, program.Close()) }()
	cmd.Dir, cmd.ExtraFiles = "/", []*os.File{program}
	if os.Getuid() == 0 { // to whom no such limit applies
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	u.finish(cmd).exits(1).complains(`^speed: -multi 4096 needs more threads than this process may start; give at most \d+`)
}

func TestStreamsInConstantMemory(t *testing.T) {
	const cipher = " -aes-128-cbc -K 000102030405060708090a0b0c0d0e0f -iv 000102030405060708090a0b0c0d0e0f"
	newUser(t).capped(160, "head -c 268435456 /dev/zero | sslspeed enc"+cipher+" | sslspeed enc -d -in /dev/stdin"+cipher+" | sslspeed dgst -md5").
		exits(0).prints(`= 1f5039e50bd66b290c56684d8550c6c2$`) // md5sum's answer for 256 MiB of zeros
}

type usage struct{ goroutines, descriptors, liveMegabytes int }

// usageAfter gives a prompt rounds of 25 commands, and then has it dump its goroutines.
func usageAfter(u *user, rounds int) usage {
	round := quick + "\rdgst input\rdgst missing\rload input\rfoo\r" + strings.Repeat("no-a\r", 19)
	tty := u.open(window{columns: 120, rows: 10}, "sh", "-c", "GODEBUG=gctrace=1 GOTRACEBACK=all exec sslspeed")
	tty.awaitLine("")
	for i := range rounds {
		name := fmt.Sprintf("%d-%d.csv", rounds, i)
		tty.send(round + "export " + name + "\r")
		tty.until(name, func() bool {
			_, err := os.Stat(u.path(name))
			return err == nil
		})
	}
	descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", tty.cmd.Process.Pid))
	must(u.t, err)
	tty.signal(syscall.SIGABRT)
	tty.ends(2)
	used := usage{goroutines: len(regexp.MustCompile(`goroutine \d+ .*\]:\s+\S+`).FindAllString(tty.output(), -1)), descriptors: len(descriptors)}
	for _, collection := range regexp.MustCompile(`\d+->\d+->(\d+) MB`).FindAllStringSubmatch(tty.output(), -1) {
		used.liveMegabytes, _ = strconv.Atoi(collection[1])
	}
	return used
}

func TestThousandCommandsLeakNothing(t *testing.T) {
	u := newUser(t)
	u.write("input", strings.ReplaceAll(pastedTable, "\r", "\n"))
	few, many := usageAfter(u, 2), usageAfter(u, 40)
	t.Logf("after 50 commands %+v, after 1000 %+v", few, many)
	// A leak in any one command would add 38.
	if few.goroutines == 0 || many.goroutines > few.goroutines+15 || many.descriptors > few.descriptors+5 || many.liveMegabytes > few.liveMegabytes+6 {
		t.Error("something leaks")
	}
}
