package algos

import (
	"context"

	"sslspeed/algos/internal/kernel"
)

// chunk is the most that one call into a kernel is given. Assembly cannot be preempted, so a longer
// call would freeze the dashboard and Ctrl-C.
const chunk = 256 << 10

// anySize is embedded by adapters that take messages of every size.
type anySize struct{}

func (anySize) takes(int) error { return nil }

type digestAdapter struct {
	kernels[kernel.NewHash]
	anySize
	size, blockSize int
}

func (d digestAdapter) open(ctx context.Context, id ID, index int, _ Operation, message []byte) (loop, error) {
	h := d.at(index)()
	return hashLoop(ctx, h, d.size, message), checkHash(id, h, d.size)
}

type macAdapter struct {
	kernels[kernel.NewMAC]
	anySize
	size, keySize int
}

func (m macAdapter) open(ctx context.Context, id ID, index int, _ Operation, message []byte) (loop, error) {
	h := m.at(index)(pattern(keyOffset, m.keySize))
	return hashLoop(ctx, h, m.size, message), checkHash(id, h, m.size)
}

func checkHash(id ID, h kernel.Hash, size int) error {
	var outputs []byte
	out := make([]byte, size)
	for _, text := range answerTexts(1) {
		h.Finish(out, text)
		outputs = append(outputs, out...)
	}
	return checkAnswer(id, outputs)
}

func hashLoop(ctx context.Context, h kernel.Hash, size int, message []byte) loop {
	out := make([]byte, size)
	if len(message) > chunk {
		return chunkedLoop(ctx, message, h.Absorb, func(last []byte) { h.Finish(out, last) })
	}
	return func(n int) error {
		for range n {
			h.Finish(out, message)
		}
		return nil
	}
}

// chunkedLoop feeds a long message to a kernel in parts.
func chunkedLoop(ctx context.Context, message []byte, part, last func([]byte)) loop {
	return func(n int) error {
		for range n {
			rest := message
			for ; len(rest) > chunk; rest = rest[chunk:] {
				if err := ctx.Err(); err != nil {
					return err
				}
				part(rest[:chunk])
			}
			last(rest)
		}
		return nil
	}
}
