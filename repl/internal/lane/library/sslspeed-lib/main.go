// Command sslspeed-lib loads libraries for a static sslspeed, which cannot. It is of no use by itself.
package main

import (
	"fmt"
	"os"
	"slices"

	"sslspeed/repl/internal/lane/library/worker"
)

func main() {
	if !slices.Equal(os.Args[1:], []string{worker.Argument}) {
		fmt.Fprintln(os.Stderr, "Keep this file beside sslspeed, which starts it for -lib and doctor.")
		os.Exit(1)
	}
	os.Exit(worker.Main())
}
