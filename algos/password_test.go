package algos

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"sslspeed/algos/internal/kernel"
)

func costed(t *testing.T, name string, cost Cost) Algorithm {
	t.Helper()
	a, err := find(t, name).WithCost(cost)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestACostChangesOnlyWhatItNames(t *testing.T) {
	for _, c := range []struct {
		name               string
		usual, given, want Cost
		memory             int64
	}{
		{"argon2id", "m=65536,t=3,p=1", "p=4, M=1024", "m=1024,t=3,p=4", 1 << 20},
		{"scrypt", "n=16384,r=8,p=1", "n=131072", "n=131072,r=8,p=1", 128 << 20},
		{"bcrypt", "cost=10", "cost=12", "cost=12", 0},
		{"pbkdf2", "iterations=10000", "iterations=600000", "iterations=600000", 0},
	} {
		a := costed(t, c.name, c.given)
		if usual := find(t, c.name).Cost(); usual != c.usual || a.Cost() != c.want || a.Memory(Derive, 0) != c.memory {
			t.Errorf("%s: %s became %s, in %d bytes", c.name, usual, a.Cost(), a.Memory(Derive, 0))
		}
	}
}

func TestABadCostIsExplained(t *testing.T) {
	for _, c := range []struct {
		name string
		cost Cost
		want string
	}{
		{"argon2id", "n=4", `no parameter "n"; a cost looks like m=65536,t=3,p=1`},
		{"argon2id", "m=31,p=4", "at least 32"},
		{"argon2id", "t=0", "from 1 to"},
		{"argon2id", "m=64m", `not "64m"`},
		{"argon2id", "t=1,t=2", "twice"},
		{"argon2id", "t=1,", `no parameter ""`},
		{"scrypt", "n=1000", "power of two"},
		{"scrypt", "n=65536,r=1", "under 65536"},
		{"bcrypt", "cost=32", "from 4 to 31"},
		{"pbkdf2", "iterations", "whole number"},
		{"pbkdf2", "iterations=99999999999999999999", "whole number"},
		{"sha256", "t=1", "no cost"},
	} {
		if _, err := find(t, c.name).WithCost(c.cost); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %s: %v", c.name, c.cost, err)
		}
	}
}

func TestAPasswordLoopRunsAtItsOwnCost(t *testing.T) {
	e := *costed(t, "bcrypt", "cost=5").entry
	var costs []int
	adapter := e.adapter.(passwordAdapter)
	adapter.kernels = wrapped(adapter.kernels, func(hash kernel.HashPassword) kernel.HashPassword {
		return func(ctx context.Context, out, password, salt []byte, cost kernel.Cost) error {
			costs = append(costs, cost["cost"])
			return hash(ctx, out, password, salt, cost)
		}
	})
	e.adapter = adapter
	opened, err := Algorithm{&e}.Open(t.Context(), Derive, nil, Choice{})
	if err != nil || opened.Loop(2) != nil || !slices.Equal(costs, []int{4, 5, 5}) {
		t.Errorf("the check and two hashes ran at %v (%v)", costs, err)
	}
}

func TestAHugeCostOpensAndCanBeCancelled(t *testing.T) {
	for name, cost := range map[string]Cost{"argon2id": "m=1024,t=2147483647", "bcrypt": "cost=31", "pbkdf2-sha512": "iterations=2147483647"} {
		ctx, cancel := context.WithCancel(t.Context())
		a := costed(t, name, cost)
		opened, err := a.Open(ctx, Derive, nil, Choice{})
		cancel()
		if err != nil || !errors.Is(opened.Loop(1), context.Canceled) || a.Effort() < time.Second {
			t.Errorf("%s: %v, with an effort of %v", name, err, a.Effort())
		}
	}
}

func TestTheGoLaneSaysWhatItCannotTime(t *testing.T) {
	for want, a := range map[string]Algorithm{
		"other threads":         find(t, "argon2id"),
		"cannot be interrupted": costed(t, "scrypt", "n=1048576,p=1024"),
	} {
		_, err := a.Open(t.Context(), Derive, nil, Choice{Impl: Go})
		if _, ok := errors.AsType[Unavailable](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", a.ID(), err)
		}
	}
}
