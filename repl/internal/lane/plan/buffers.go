package plan

import (
	"fmt"
	"math/rand/v2"
	"unsafe"

	"sslspeed/algos"
)

// buffers gives each worker one message buffer for all its cells. Each starts at the same place in a
// page, since where memory lies would otherwise move the figures from run to run.
type buffers struct {
	size, misalign int
	locked         bool

	byWorker [][]byte
	warning  string
}

const page = 4096

// message returns a worker's buffer, cut to size, and a warning if -mlock did not work.
func (b *buffers) message(worker, size int) ([]byte, string) {
	for len(b.byWorker) <= worker {
		b.byWorker = append(b.byWorker, b.allocate())
	}
	return b.byWorker[worker][:size], b.warning
}

func (b *buffers) allocate() []byte {
	room := make([]byte, page+b.misalign+b.size+algos.Headroom)
	buffer := room[int(-uintptr(unsafe.Pointer(unsafe.SliceData(room)))%page)+b.misalign:]
	// Untouched pages all map to one page of zeros, and would be read from cache at any size.
	filled, _ := rand.NewChaCha8([32]byte{}).Read(buffer[:min(len(buffer), 16*page)])
	for filled < len(buffer) {
		filled += copy(buffer[filled:], buffer[:filled])
	}
	if b.locked {
		if err := lockMemory(buffer); err != nil {
			b.warning = fmt.Sprintf("-mlock did not work (%v), so the buffer was not locked", err)
		}
	}
	return buffer
}

func (b *buffers) release() {
	for _, buffer := range b.byWorker {
		if b.locked {
			_ = unlockMemory(buffer) // fails only where locking did
		}
	}
	b.byWorker = nil
}
