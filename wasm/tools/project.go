//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/increlab/increlab/core/worker/tools"
)

// takeFiles gives the Worker increlabTakeFiles, by which it lends a project's files before the first request about them.
func takeFiles(project *tools.Project) {
	js.Global().Set("increlabTakeFiles", js.FuncOf(func(_ js.Value, args []js.Value) any {
		files := newDisk(args[0])
		project.Take(files, args[0].Get("root").String(), files.decode)
		return nil
	}))
}
