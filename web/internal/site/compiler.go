package site

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// module is a main package that ships as WebAssembly. docs/contributing.md gives the reasons for how it is built.
type module struct {
	pkg string
	// inlined are the only packages in which calls are inlined. With none, all are.
	inlined []string
	effort  int
	tags    string
}

// theRuntime is the allocator, the collector and maps, with what they call.
var theRuntime = []string{"runtime", "internal/runtime/...", "internal/abi", "internal/bytealg", "math/bits", "sync/atomic", "unicode/utf8"}

// siteTag lets a module say where its messages come from. Both of the site's have it, so that they share their compiled packages.
const siteTag = "increlab_site"

var (
	pageModule  = module{"./web/cmd/page", theRuntime, greatEffort, siteTag}
	toolsModule = module{"./wasm/tools", theRuntime, usualEffort, siteTag}
	npmModule   = module{"./wasm", nil, usualEffort, ""}
)

// compiler gives the go command for a verb, such as build or test, with the flags and the library that a module ships with.
func (t tools) compiler(ctx context.Context, m module, verb string, args ...string) (*exec.Cmd, error) {
	// Go refuses an overlay on files inside the module cache, where it keeps a toolchain that it has downloaded.
	goroot := filepath.Join(t.work, "goroot")
	if err := relink(t.goroot, goroot); err != nil {
		return nil, err
	}
	modfile, err := linkLibraries(ctx, t.work)
	if err != nil {
		return nil, err
	}
	goCommand := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(ctx, filepath.Join(goroot, "bin", "go"), args...)
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOROOT="+goroot, "GOTOOLCHAIN=local")
		return command
	}
	overlay, err := writeOverlay(goroot, t.work)
	if err != nil {
		return nil, err
	}
	flags := []string{verb, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-modfile", modfile, "-overlay", overlay}
	if m.inlined != nil {
		// -gcflags says nothing of a name that is no package, and go list fails on it.
		if _, err := run(goCommand(slices.Concat([]string{"list"}, m.inlined)...)); err != nil {
			return nil, fmt.Errorf("the packages to inline, in web/internal/site/compiler.go: %w", err)
		}
		flags = append(flags, "-gcflags=all=-l")
	}
	for _, pkg := range m.inlined {
		flags = append(flags, "-gcflags="+pkg+"=")
	}
	return goCommand(append(flags, args...)...), nil
}
