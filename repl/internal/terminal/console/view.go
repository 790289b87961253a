package console

import (
	"bytes"
	"context"
	"io"
)

// Keyboard is the input as a full-screen view gets it.
type Keyboard struct {
	console *Console
	ctx     context.Context
	watches bool   // the view is of work in progress, as for Watch
	keys    []byte // read, and not yet handed to the view
	held    []byte // typed ahead for the prompt
	pasting bool   // between the marks that the terminal puts around a paste
}

// Suspend stops the program, as for Ctrl-Z, and returns when it is resumed.
func (k *Keyboard) Suspend() { k.console.suspend(k.ctx) }

// Browse runs a view that takes every key, with the terminal raw.
func (c *Console) Browse(ctx context.Context, view func(*Keyboard) error) error {
	return c.runView(ctx, false, view)
}

// Watch runs a view of work in progress. Lines that are pasted meanwhile wait for the prompt, and
// Ctrl-C interrupts the command as it would on a cooked terminal.
func (c *Console) Watch(ctx context.Context, view func(*Keyboard) error) error {
	return c.runView(ctx, true, view)
}

func (c *Console) runView(ctx context.Context, watches bool, view func(*Keyboard) error) error {
	c.in.collect(ctx)
	if err := c.makeRaw(); err != nil {
		return err
	}
	defer c.restore()
	c.setInView(true)
	defer c.setInView(false)
	ctx, release := context.WithCancel(ctx)
	k := &Keyboard{console: c, ctx: ctx, watches: watches}
	k.holdPaste()
	defer func() {
		release()
		c.in.mu.Lock() // waits for the view's last Read to give up
		defer c.in.mu.Unlock()
		c.in.pending = append(k.held, c.in.pending...)
	}()
	return view(k)
}

func (c *Console) setInView(inView bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inView = inView
}

// longestKeys is the most bytes that are taken for keys pressed early, rather than for pasted text.
const longestKeys = 2

// holdPaste sets aside whatever was pasted along with the command, up to a Ctrl-C.
func (k *Keyboard) holdPaste() {
	in := k.console.in
	in.mu.Lock()
	defer in.mu.Unlock()
	in.gather(k.ctx)
	ahead, _, _ := bytes.Cut(in.pending, []byte{ctrlC})
	lines := bytes.LastIndexAny(ahead, "\r\n\x04") + 1
	if rest := ahead[lines:]; len(rest) > longestKeys && rest[0] != escape {
		lines = len(ahead)
	}
	k.held = in.take(lines)
}

// Read gives the view the next keys, and io.EOF once it has closed.
func (k *Keyboard) Read(p []byte) (int, error) {
	in := k.console.in
	in.mu.Lock()
	defer in.mu.Unlock()
	for len(k.keys) == 0 && k.ctx.Err() == nil {
		switch {
		case len(in.pending) == 0:
			if err := in.fill(k.ctx); err != nil && k.ctx.Err() == nil {
				k.console.hangUp()
				return 0, io.EOF
			}
		case k.watches:
			k.sort(in)
		default:
			k.keys = in.take(len(in.pending))
		}
	}
	if len(k.keys) == 0 {
		return 0, io.EOF
	}
	n := copy(p, k.keys)
	k.keys = k.keys[n:]
	return n, nil
}

// sort takes what is pending, up to a Ctrl-C, as keys for the view or as a paste for the prompt.
func (k *Keyboard) sort(in *input) {
	ahead, _, interrupted := bytes.Cut(in.pending, []byte{ctrlC})
	in.take(len(ahead))
	switch {
	case k.pasting || bytes.Contains(ahead, []byte(pasteStart)):
		// The paste's marks are kept: one may be split between two reads, and the editor ignores them.
		k.held = append(k.held, ahead...)
		k.pasting = bytes.LastIndex(k.held, []byte(pasteStart)) > bytes.LastIndex(k.held, []byte(pasteEnd))
	case len(ahead) > longestKeys && ahead[0] != escape && bytes.ContainsAny(ahead, "\r\n"):
		k.held = append(k.held, ahead...)
	default:
		k.keys = ahead
	}
	if interrupted {
		in.take(1)
		k.console.signals.deliver(Interrupt)
	}
}
