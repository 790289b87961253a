// Shots makes the pictures in docs/images. It builds sslspeed, runs it on a pseudo-terminal, and draws what
// the screen held as SVG. Run it from the repository's root, on a quiet machine:
//
//	go run ./docs/_shots [-light] [-out FOLDER] [NAME...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// shot is a picture, and how to come by it.
type shot struct {
	name          string
	width, height int
	before        string // a command that is run to its end first
	command       string // none opens the prompt
	steps         []step // the picture is of the screen that ends the last
}

// step is keys to type, and then a pattern to wait for.
type step struct{ keys, until string }

var shots = []shot{
	{
		name: "dashboard", width: 120, height: 40, command: "speed",
		steps: []step{{until: `pass (1[2-9]|2\d)/`}},
	},
	{
		name: "summary", width: 80, height: 24,
		steps: []step{{until: `OpenSSL>`}, {keys: "speed\r", until: `(?s)Saved as run.*OpenSSL>`}},
	},
	{
		name: "race", width: 120, height: 42, command: "speed -impl tuned,go,portable aes-128-gcm chacha20-poly1305 sha256",
		steps: []step{{until: `pass (1[6-9]|2\d)/`}},
	},
	{
		name: "detail", width: 120, height: 32, before: "speed aes-128-gcm", command: "show last",
		steps: []step{{until: `results`}, {keys: "\r", until: `Esc back`}},
	},
}

func main() {
	light := flag.Bool("light", false, "show a light terminal")
	folder := flag.String("out", filepath.Join("docs", "images"), "the folder for the pictures")
	flag.Parse()
	if err := shootAll(flag.Args(), *folder, *light); err != nil {
		log.Fatal(err)
	}
}

func shootAll(names []string, folder string, light bool) (err error) {
	home, err := os.MkdirTemp("", "sslspeed-shots")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()
	binary := filepath.Join(home, "bin", "sslspeed")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("building sslspeed: %w\n%s", err, out)
	}
	colours, background := darkWindow, "0"
	if light {
		colours, background = lightWindow, "15"
	}
	command := func(line string) *exec.Cmd {
		cmd := exec.Command(binary, strings.Fields(line)...)
		cmd.Env = []string{
			"HOME=" + home, "XDG_STATE_HOME=" + home, "XDG_CONFIG_HOME=" + home, "PATH=" + os.Getenv("PATH"),
			"TERM=xterm-256color", "COLORTERM=truecolor", "COLORFGBG=;" + background, "LANG=C.UTF-8",
		}
		return cmd
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, s := range shots {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		svg, err := s.take(command, colours)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		path := filepath.Join(folder, s.name+".svg")
		if err := os.WriteFile(path, []byte(svg), 0o644); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

func (s shot) take(command func(string) *exec.Cmd, colours window) (string, error) {
	if s.before != "" {
		if out, err := command(s.before).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", s.before, err, out)
		}
	}
	cmd := command(s.command)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(s.width), Rows: uint16(s.height)})
	if err != nil {
		return "", err
	}
	defer func() {
		// The picture is taken, and how the program ends no longer matters.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = terminal.Close()
	}()
	screen := &screen{emulator: vt.NewEmulator(s.width, s.height)}
	go func() { _, _ = io.Copy(terminal, screen.emulator) }() // the emulator's replies
	go func() { _, _ = io.Copy(screen, terminal) }()
	var svg string
	for _, step := range s.steps {
		if _, err := terminal.WriteString(step.keys); err != nil {
			return "", err
		}
		svg, err = screen.await(regexp.MustCompile(step.until), colours)
		if err != nil {
			return "", err
		}
	}
	return svg, nil
}

// screen is an emulator that can be looked at between frames.
type screen struct {
	mutex    sync.Mutex
	emulator *vt.Emulator
	written  time.Time
}

func (s *screen) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.written = time.Now()
	return s.emulator.Write(p)
}

// await returns a picture of the first whole frame that matches.
func (s *screen) await(pattern *regexp.Regexp, colours window) (string, error) {
	const patience, pause = 90 * time.Second, 30 * time.Millisecond
	look := func() (text, svg string) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		text = s.emulator.String()
		if time.Since(s.written) >= pause && pattern.MatchString(text) {
			svg = picture(s.emulator, colours)
		}
		return text, svg
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(pause) {
		text, svg := look()
		if svg != "" {
			return svg, nil
		}
		if time.Now().After(deadline) {
			return "", fmt.Errorf("the screen never matched %q:\n%s", pattern, text)
		}
	}
}
