//go:build unix && !linux

package pages

import "context"

func prepare(_ context.Context, mapped []byte, size int) ([]byte, error) { return mapped[:size], nil }
