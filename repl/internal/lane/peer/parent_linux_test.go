package peer

import (
	"runtime"
	"testing"
	"time"

	"sslspeed/repl/internal/lane/plan"
)

// A run ends the threads that it measured on, and may have been given one that has started a child.
func TestAChildOutlivesOtherThreads(t *testing.T) {
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			go runtime.LockOSThread()
		}
	}()
	const slow = `sleep 0.2; echo "$0"; echo +DT:kuznyechik:1:16`
	for range 3 {
		p := probe(t.Context(), []string{"sh", "-c", slow, three}, patient)
		if p.err != nil {
			t.Fatal(p.err)
		}
		if _, ok := p.offer(t.Context(), plan.Word{Name: "kuznyechik"}); !ok {
			t.Fatal("the child did not live to name its algorithm")
		}
	}
}
