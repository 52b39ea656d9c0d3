package site

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// libdeflate's levels. The highest takes twenty times as long as the usual, for a file 6% smaller, so only what a visit waits for gets it.
const draftEffort, usualEffort, greatEffort = 1, 6, 12

// wasm builds a module and gives it gzipped. Go itself skips a binary that is up to date.
func (t tools) wasm(ctx context.Context, m module) ([]byte, error) {
	if err := t.included.addModules(ctx, t.goroot, m.pkg, "GOOS=js", "GOARCH=wasm"); err != nil {
		return nil, err
	}
	binary := t.binary(m)
	build, err := t.compiler(ctx, m, "build", "-tags="+m.tags, "-o", binary, m.pkg)
	if err == nil {
		_, err = run(build)
	}
	if err != nil {
		return nil, err
	}
	content, err := readTightened(binary)
	if err != nil {
		return nil, err
	}
	return t.compressed(ctx, content, binary+".gz", m.effort)
}

func readTightened(binary string) ([]byte, error) {
	content, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	return tighten(content)
}

// binary is where a module lies as Go linked it.
func (t tools) binary(m module) string { return filepath.Join(t.work, filepath.Base(m.pkg)+".wasm") }

// compressed gzips content. That takes seconds, so the file kept holds the last result, after its source's digest.
func (t tools) compressed(ctx context.Context, content []byte, kept string, effort int) ([]byte, error) {
	if t.draft {
		effort = draftEffort
	}
	source := []byte(digest(content) + strconv.Itoa(effort) + " ")
	if last, err := os.ReadFile(kept); err == nil && bytes.HasPrefix(last, source) {
		return last[len(source):], nil
	}
	command := exec.CommandContext(ctx, "node", "--input-type=module", "--eval", `
		import { buffer } from "node:stream/consumers";
		import { gzip } from "libdeflate";
		process.stdout.write(gzip(await buffer(process.stdin), `+strconv.Itoa(effort)+`));`)
	command.Dir, command.Stdin = "web", bytes.NewReader(content)
	packed, err := run(command)
	if err != nil {
		return nil, err
	}
	return packed, writeFile(kept, append(source, packed...))
}
