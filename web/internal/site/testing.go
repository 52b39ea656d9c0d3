package site

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// TestInWasm runs go test under Node, compiled as the site's modules are and then as the npm package's is.
// runner is a command that calls RunInNode with its further arguments.
func TestInWasm(ctx context.Context, runner string, args []string) error {
	t, err := newTools(ctx, "tests")
	if err != nil {
		return err
	}
	for _, m := range []module{pageModule, npmModule} {
		command, err := t.compiler(ctx, m, "test", slices.Concat([]string{"-vet=off", "-exec", runner}, args)...)
		if err != nil {
			return err
		}
		command.Stdout, command.Stderr = os.Stdout, os.Stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("go test %s, compiled as %s is: %w", strings.Join(args, " "), m.pkg, err)
		}
	}
	return nil
}

// RunInNode tightens a test binary in place, as a module is before it ships, and runs it.
func RunInNode(ctx context.Context, binary string, args []string) error {
	content, err := readTightened(binary)
	if err == nil {
		err = writeFile(binary, content)
	}
	if err != nil {
		return err
	}
	// compiler has set GOROOT.
	loader := filepath.Join(os.Getenv("GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	command := exec.CommandContext(ctx, "node", slices.Concat([]string{loader, binary}, args)...)
	// wasm_exec.js has room for only a few kilobytes of environment.
	command.Env, command.Stdout, command.Stderr = []string{"TMPDIR=/tmp"}, os.Stdout, os.Stderr
	return command.Run()
}
