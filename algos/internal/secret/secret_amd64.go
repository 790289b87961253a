//go:build memcheck

package secret

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

const checking = true

// The requests, numbered as in valgrind.h and memcheck.h.
const (
	runningOnValgrind = 0x1001
	countErrors       = 0x1201
	changeErrorMuting = 0x1801
	makeUndefined     = 'M'<<24 | 'C'<<16 + 1
	makeDefined       = 'M'<<24 | 'C'<<16 + 2
	getValidityBits   = 'M'<<24 | 'C'<<16 + 8
)

// revealed says that a secret has been revealed since Watch began.
var revealed bool

func mark(b []byte) {
	request(makeUndefined, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)), 0)
}

func reveal(b []byte) {
	var undefined [64]byte
	request(getValidityBits, uintptr(unsafe.Pointer(&b[0])), uintptr(unsafe.Pointer(&undefined)), uintptr(min(len(b), len(undefined))))
	revealed = revealed || slices.Max(undefined[:]) != 0
	request(makeDefined, uintptr(unsafe.Pointer(&b[0])), uintptr(len(b)), 0)
}

// Memcheck takes a switch between two stacks that lie close together for a call or a return, and spoils
// its record of all the memory between. Only the main thread's own stack is far from every goroutine's.
func init() { runtime.LockOSThread() }

// Start prepares the main goroutine to call Watch, and reports whether Valgrind is running. No other
// goroutine may be at work from then on, and the collector and preemption by signal must be off.
func Start() bool {
	growStack(0)
	// The runtime switched stacks on other threads as it started, so all memory is declared sound again.
	maps, err := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		if _, err := fmt.Sscanf(line, "%x-%x rw-p", &start, &end); err == nil {
			request(makeDefined, start, end-start, 0)
		}
	}
	return err == nil && request(runningOnValgrind, 0, 0, 0) != 0
}

// growStack makes the stack so large that it will not move again.
func growStack(depth int) byte {
	var frame [1 << 14]byte
	if depth < 64 {
		frame[depth] = growStack(depth + 1)
	}
	return frame[depth/2]
}

// Watch calls prepare, which may use secrets as it likes, and then the operation that it returns. It
// counts that operation's branches and addresses that depend on a secret. Unless the operation also
// reveals something secret, no marked secret reached its result, and a count of zero proves nothing.
func Watch(prepare func() (operation func())) (leaks int, sawSecret bool) {
	request(changeErrorMuting, 1, 0, 0)
	operation := prepare()
	request(changeErrorMuting, ^uintptr(0), 0, 0)
	revealed = false
	before := request(countErrors, 0, 0, 0)
	operation()
	return int(request(countErrors, 0, 0, 0) - before), revealed
}
