//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package machine

import "golang.org/x/sys/unix"

func systemProcessorName() string {
	for _, key := range []string{"machdep.cpu.brand_string", "machdep.cpu_brand", "hw.model"} {
		if name, err := unix.Sysctl(key); err == nil && name != "" {
			return name
		}
	}
	return ""
}
