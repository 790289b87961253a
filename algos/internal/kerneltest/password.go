package kerneltest

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"sslspeed/algos/internal/kernel"
)

// PasswordAnswer is an outside answer, in hex, for "password" and the salt "0123456789abcdef".
type PasswordAnswer struct {
	Cost kernel.Cost
	Hash string
}

var password, salt = []byte("password"), []byte("0123456789abcdef")

// Passwords tests every kernel of a password hash. A hash at the endless cost has to stop when told to.
func Passwords(t *testing.T, scheme kernel.PasswordScheme, endless kernel.Cost, answers ...PasswordAnswer) {
	t.Helper()
	Each(t, scheme.Kernels(), func(t *testing.T, k kernel.Kernel[kernel.HashPassword]) {
		got := make([]byte, scheme.Size)
		for _, answer := range answers {
			err := k.New(t.Context(), got, password, salt, answer.Cost)
			if err != nil || !bytes.Equal(got, Hex(answer.Hash)) {
				t.Errorf("%v: got %x, want %s (%v)", answer.Cost, got, answer.Hash, err)
			}
		}
		if k.Origin == kernel.Standard && scheme.StandardRunsOn {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if err := k.New(ctx, got, password, salt, endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v went on after it was cancelled (%v)", endless, err)
		}
	})
}

// BenchPasswords benchmarks every kernel of a password hash at its usual cost.
func BenchPasswords(b *testing.B, scheme kernel.PasswordScheme) {
	cost, out := kernel.Cost{}, make([]byte, scheme.Size)
	for _, p := range scheme.Parameters {
		cost[p.Name] = p.Usual
	}
	for _, k := range runnable(scheme.Kernels()) {
		b.Run(k.Name, func(b *testing.B) {
			Bench(b, 0, func() {
				if err := k.New(b.Context(), out, password, salt, cost); err != nil {
					b.Fatal(err)
				}
			})
		})
	}
}
