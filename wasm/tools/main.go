//go:build js && wasm

// Command tools is the site's second WebAssembly module, for Workers alone: rows, exports, pasted lists and projects.
package main

import (
	"runtime"

	"github.com/increlab/increlab/core/worker/tools"
	"github.com/increlab/increlab/wasm/generator"
)

func main() {
	defer runtime.KeepAlive(generator.Headroom())
	server := tools.New(engine{})
	takeFiles(tools.ServeProject(server))
	generator.Serve(server)
}
