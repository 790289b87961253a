package timing

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func currentCore() int {
	var core uint32
	if _, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0); errno != 0 {
		return noCore
	}
	return int(core)
}

func pin(core int) bool {
	var set unix.CPUSet
	set.Set(core)
	return unix.SchedSetaffinity(0, &set) == nil
}
