package algos

import (
	"context"

	"sslspeed/algos/internal/kernel"
)

type publicKeyAdapter struct {
	kernels[kernel.NewOperation]
	anySize
}

func (p publicKeyAdapter) open(_ context.Context, _ ID, index int, op Operation, _ []byte) (loop, error) {
	once, err := p.at(index)(kernel.Operation(op))
	if err != nil {
		return nil, err
	}
	return func(n int) error {
		for range n {
			if err := once(); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
