//go:build unix && !linux

package child

import "syscall"

// dieWithParent does nothing here: if we are killed outright, the child ends at its next write.
func dieWithParent(*syscall.SysProcAttr) {}
