// Package store keeps what outlasts a command: saved runs, the prompt's history and the settings.
package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
)

const folderName = "sslspeed"

// stateFolder holds runs and history.
func stateFolder() (string, error) {
	return folder("XDG_STATE_HOME", "LocalAppData", ".local/state")
}

// configFolder holds the settings.
func configFolder() (string, error) { return folder("XDG_CONFIG_HOME", "AppData", ".config") }

// folder follows the XDG variable on every system, and otherwise that system's custom.
func folder(xdgVariable, windowsVariable, unixDefault string) (string, error) {
	if base := os.Getenv(xdgVariable); filepath.IsAbs(base) {
		return filepath.Join(base, folderName), nil
	}
	if base := os.Getenv(windowsVariable); runtime.GOOS == "windows" && base != "" {
		return filepath.Join(base, folderName), nil
	}
	home, err := os.UserHomeDir()
	switch {
	case err != nil:
		return "", errors.New("there is no home folder; set HOME or " + xdgVariable)
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", folderName), nil
	}
	return filepath.Join(home, unixDefault, folderName), nil
}
