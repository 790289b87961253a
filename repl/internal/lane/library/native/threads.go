package native

import "runtime"

// EconomiseOnThreads is for a process that loads no library. Being able to has glibc start its threads,
// each with 8 MiB of stack and 64 MiB of heap that Go has no use for, but which count against a ulimit.
func EconomiseOnThreads() {
	const (
		stackSize     = 256 << 10
		attributeRoom = 128
		mostArenas    = ^Word(7) // M_ARENA_MAX, which is -8
	)
	if runtime.GOOS != "linux" {
		return
	}
	libc, err := Open("libc.so.6")
	if err != nil {
		return
	}
	s := libc.Session() // if a call fails, the defaults stand
	attributes := s.Zeros(attributeRoom).At()
	s.Call("mallopt", mostArenas, 1)
	s.Do(Zero, "pthread_attr_init", attributes)
	s.Do(Zero, "pthread_attr_setstacksize", attributes, stackSize)
	s.Call("pthread_setattr_default_np", attributes)
	runtime.KeepAlive(s)
}
