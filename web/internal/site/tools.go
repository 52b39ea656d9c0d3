// Package site builds the static site and the npm package from the checkout in the working directory.
// It drives the Go toolchain and esbuild, and skips the slow steps whose results are up to date.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// tools runs the compilers for one output folder.
type tools struct {
	goroot string
	// work holds intermediate files. Each output folder has its own, so that builds can run side by side.
	work     string
	included included
	draft    bool
}

func newTools(ctx context.Context, out string) (tools, error) {
	goroot, err := run(exec.CommandContext(ctx, "go", "env", "GOROOT"))
	if err != nil {
		return tools{}, err
	}
	absolute, err := filepath.Abs(out)
	if err != nil {
		return tools{}, err
	}
	work, err := filepath.Abs(filepath.Join(".cache", "build", digest([]byte(absolute))))
	if err != nil {
		return tools{}, err
	}
	return tools{goroot: strings.TrimSpace(string(goroot)), work: work, included: included{}}, os.MkdirAll(work, 0o755)
}

// bundle gives an entry and all that it imports as one file.
func (t tools) bundle(ctx context.Context, entry string, flags ...string) ([]byte, error) {
	output, metafile := filepath.Join(t.work, "bundle"), filepath.Join(t.work, "bundle.json")
	flags = append([]string{
		"--outfile=" + output, "--metafile=" + metafile,
		entry, "--bundle", "--format=esm", "--target=es2022", "--log-level=warning", "--charset=utf8",
		"--alias:go-wasm-exec=" + filepath.Join(t.goroot, "lib", "wasm", "wasm_exec.js"),
	}, flags...)
	if _, err := run(exec.CommandContext(ctx, filepath.Join("web", "node_modules", ".bin", "esbuild"), flags...)); err != nil {
		return nil, err
	}
	inputs, err := os.ReadFile(metafile)
	if err != nil {
		return nil, err
	}
	t.included.addPackages(inputs)
	return os.ReadFile(output)
}

func run(command *exec.Cmd) ([]byte, error) {
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &complaints)
	}
	_, err = complaints.WriteTo(os.Stderr)
	return output, err
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}

// writeFile replaces a file in one step, so that a running server never sends half of it.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	part := fmt.Sprintf("%s.%d.part", path, os.Getpid())
	if err := os.WriteFile(part, content, 0o644); err != nil {
		return err
	}
	return os.Rename(part, path)
}
