package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// The history is one command a line. It is only ever appended to, so that instances can share it and
// its permissions and links stay as they are.

// historyTail is how much of its end is read.
const historyTail = 256 << 10

func historyPath() (string, error) {
	state, err := stateFolder()
	return filepath.Join(state, "history"), err
}

// History returns the latest commands, oldest first, or none if they cannot be read.
func History() []string {
	path, err := historyPath()
	if err != nil {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := file.Seek(-historyTail, io.SeekEnd) // a shorter file fails, and is read from its start
	data, _ := io.ReadAll(io.LimitReader(file, historyTail))
	text := string(data)
	if start > 0 {
		_, text, _ = strings.Cut(text, "\n") // the first line is cut off
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

// AddHistory appends a command.
func AddHistory(line string) error {
	path, err := historyPath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line + "\n")
	return errors.Join(err, file.Close())
}
