//go:build !linux

package machine

// AllowedCores returns none, since only on Linux is a thread tied to a core.
func AllowedCores() Cores { return nil }
