//go:build unix

package child

import (
	"os"
	"syscall"
)

// ownGroup gives the child a session of its own. Its whole group can then be ended, and it cannot
// reach the terminal to ask for a password behind the dashboard.
func ownGroup(attributes *syscall.SysProcAttr) {
	attributes.Setsid = true
	dieWithParent(attributes)
}

func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) } // it may have ended already
