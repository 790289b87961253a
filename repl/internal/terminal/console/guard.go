package console

import (
	"fmt"
	"runtime"
	_ "unsafe" // for go:linkname

	"github.com/chzyer/readline"
)

// editLoop is the loop in which readline acts on keys. A release without it would fail to link.
//
//go:linkname editLoop github.com/chzyer/readline.(*Operation).ioloop
func editLoop(*readline.Operation)

// guard turns a panic in readline into an error from Read, which restores the terminal. Readline edits
// on a goroutine of its own, where nothing of ours could recover. So at the first key the filter calls
// guard, which runs the loop afresh on that goroutine, below a recover, and never returns.
func (e *editor) guard() {
	e.guarded = true
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Errorf("the line editor failed, which is a bug: %v", cause)
			e.failure.Store(&failure)
			e.readline.Operation.Close() // wakes Read
		}
		runtime.Goexit()
	}()
	editLoop(e.readline.Operation)
}
