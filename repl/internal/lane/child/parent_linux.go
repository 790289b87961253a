package child

import "syscall"

// dieWithParent covers our being killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
