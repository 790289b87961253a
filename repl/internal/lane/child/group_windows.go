package child

import (
	"os"
	"syscall"
)

func ownGroup(attributes *syscall.SysProcAttr) {
	attributes.CreationFlags |= syscall.CREATE_NEW_PROCESS_GROUP
}

// killGroup ends the child. Its own children end when they next write to the closed pipe.
func killGroup(p *os.Process) { _ = p.Kill() }
