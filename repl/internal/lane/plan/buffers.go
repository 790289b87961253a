package plan

import (
	"fmt"
	"math/rand/v2"
	"unsafe"

	"sslspeed/algos"
	"sslspeed/repl/internal/machine"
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

// checkLimits refuses a run for which the system would deny us memory or threads.
func checkLimits(bytes, workers int) error {
	if !machine.CanAllocate(bytes) {
		return fmt.Errorf("that needs %d MiB of buffers, more than this process may have; lower -bytes or -multi, or raise its limit", bytes>>20)
	}
	if workers <= 1 {
		return nil
	}
	// Each worker has a thread, and Go may start another to run other work while that one waits.
	const threadsPerWorker, ownThreads = 2, 16
	if most := (machine.UsableThreads() - ownThreads) / threadsPerWorker; float64(workers) > most {
		return fmt.Errorf("-multi %d needs more threads than this process may start; give at most %d, or raise its limit", workers, max(int(most), 1))
	}
	return nil
}

// message returns a worker's buffer, cut to size, and a warning if -mlock did not work.
func (b *buffers) message(worker, size int) ([]byte, string) {
	for len(b.byWorker) <= worker {
		b.byWorker = append(b.byWorker, b.allocate())
	}
	return b.byWorker[worker][:size], b.warning
}

func (b *buffers) allocate() []byte {
	room := make([]byte, page+b.misalign+b.size+algos.Headroom)
	toNextPage := int(-uintptr(unsafe.Pointer(unsafe.SliceData(room))) % page)
	buffer := room[toNextPage+b.misalign:]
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
