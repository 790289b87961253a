//go:build unix

package peer

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// The child and a grandchild that ignores polite signals hold a named pipe open, so its end proves theirs.
func TestNoDescendantOutlivesItsCell(t *testing.T) {
	t.Parallel()
	for name, last := range map[string]string{"finished": "echo +DT:md5:1:16; echo +R:5:md5:1.00", "cancelled": ":"} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := exec.Command("mkfifo", pipe).Run(); err != nil {
			t.Skip("no mkfifo:", err)
		}
		p := claiming(three)
		p.patience, p.command = patient, []string{"sh", "-c", `trap "" TERM HUP INT PIPE; exec 3>"$0"; sleep 90 & echo >&3; ` + last + "; wait", pipe}
		ctx, cancel := context.WithCancel(t.Context())
		target, err := p.lane(settings{}).Open(ctx, md5, 0)
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			_, _ = target.Sampler.Sample(ctx, time.Second)
			target.Sampler.Close()
		}()
		held, err := os.Open(pipe)
		if err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		_, _ = held.Read(make([]byte, 1))
		if name == "cancelled" {
			cancel()
		}
		if _, err := io.Copy(io.Discard, held); err != nil || time.Since(began) > patient {
			t.Errorf("%s: a process lived on (%v)", name, err)
		}
		cancel()
		_ = held.Close()
	}
}
