//go:build !memcheck || !amd64

package secret

const checking = false

func mark([]byte)   {}
func reveal([]byte) {}
