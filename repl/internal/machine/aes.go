package machine

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// AESInstructions reports whether the processor has instructions for AES, whether or not our kernels
// use them. known is false where none were found but some could have been missed.
func AESInstructions() (found, known bool) {
	found = cpu.X86.HasAES || cpu.ARM64.HasAES || cpu.ARM.HasAES || cpu.S390X.HasAES || cpu.RISCV64.HasZvkn || cpu.PPC64.IsPOWER8
	switch runtime.GOARCH {
	case "amd64", "386", "arm64", "arm", "s390x":
		return found, found || cpu.Initialized
	}
	return found, found // RISC-V's scalar AES, for one, is not looked for
}
