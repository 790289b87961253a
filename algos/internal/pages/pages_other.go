//go:build !unix

package pages

import "context"

func withBytes(_ context.Context, size int, use func([]byte) error) error {
	return use(make([]byte, size))
}
