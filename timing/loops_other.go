//go:build !amd64 || purego

package timing

var nativeLoops = portableLoops
