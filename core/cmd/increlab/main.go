// Command increlab shows the SQL that dbt runs for an incremental model.
// Run it without arguments for its verbs.
package main

import (
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
)

func main() {
	// A closed pipe is then a failed write like any other.
	signal.Ignore(syscall.SIGPIPE)
	// These verbs make much garbage and keep little, so they spend memory to collect less often.
	if len(os.Args) > 1 && slices.Contains([]string{"check", "compare", "probe"}, os.Args[1]) && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	streams := console{in: os.Stdin, out: os.Stdout, err: os.Stderr}
	if hasFileType(os.Stderr, terminal) {
		streams.terminal = os.Stderr
	}
	os.Exit(run(os.Args[1:], streams))
}
