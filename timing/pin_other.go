//go:build !linux

package timing

// Only on Linux does a child inherit one thread's core, so elsewhere the system places threads.

func currentCore() int { return noCore }

func pin(int) bool { return false }
