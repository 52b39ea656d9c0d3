package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/japanese"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rewrite"
	"github.com/increlab/increlab/core/internal/rewrite/batches"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// changedFile has a file's bytes. Those before are empty for a new file.
type changedFile struct{ path, before, after string }

// changedFiles takes a rewrite to the user's files, and lists what belongs in one that is not at hand.
func (w *switching) changedFiles(before, after scenario.Scenario) (files []changedFile, byHand []string, failure *scenario.Error) {
	switch w.from.kind {
	case scenarioFile:
		return scenarioChange(w.from.path, before, after), nil, nil
	case modelFile, projectModel:
		if files, failure = w.changeModel(before, after); failure != nil {
			return nil, nil, failure
		}
	}
	for _, input := range newlyTimed(before, after) {
		placed := false
		if w.from.kind == projectModel {
			if files, placed, failure = w.changeProperties(files, input); failure != nil {
				return nil, nil, failure
			}
		}
		if !placed {
			byHand = append(byHand, w.say(messages.New("switchcommand.upstream", "input", input.Name(), "column", input.EventTime)))
		}
	}
	return files, byHand, nil
}

func scenarioChange(path string, before, after scenario.Scenario) []changedFile {
	old, _ := plainjson.Marshal(before) // Both are valid scenarios.
	spelled, _ := plainjson.Marshal(after)
	var indented bytes.Buffer
	if bytes.Equal(old, spelled) || json.Indent(&indented, spelled, "", "  ") != nil {
		return nil
	}
	return []changedFile{{path: path, after: indented.String() + "\n"}}
}

func (w *switching) changeModel(before, after scenario.Scenario) ([]changedFile, *scenario.Error) {
	if before.Model == after.Model {
		return nil, nil
	}
	path := w.from.path
	if !exists(path) {
		// A manifest may be all that there is.
		return []changedFile{{path, before.Model, after.Model}}, nil
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, w.usageError(messages.New("command.cannot_read", "file", path, "problem", withoutPath(err)))
	}
	text, _ := decodeText(raw)
	lead, rest, found := strings.Cut(text, before.Model)
	if !found || strings.TrimSpace(lead+rest) != "" {
		return nil, w.usageError(messages.New("switchcommand.stale", "file", path))
	}
	return w.withText(nil, changedFile{path, string(raw), string(raw)}, lead+after.Model+rest)
}

// changeProperties gives an input its event time in the YAML file that lists it, or else in a new one beside a ref's own file.
func (w *switching) changeProperties(files []changedFile, input scenario.Input) (_ []changedFile, placed bool, _ *scenario.Error) {
	beside := ""
	for _, path := range ownFiles(projectFolder(w.project)) {
		if stem := strings.TrimSuffix(path, filepath.Ext(path)); filepath.Base(stem) == input.Ref && (isModelFile(path) || hasExtension(path, ".csv")) {
			beside = stem + ".yml"
		}
		if !hasExtension(path, ".yml") && !hasExtension(path, ".yaml") {
			continue
		}
		file := fileAmong(files, path)
		text, _ := decodeText([]byte(file.after))
		edited, err := batches.WithEventTime(text, input, input.EventTime)
		if text == "" || errors.Is(err, batches.ErrNotListed) {
			continue
		} else if err != nil {
			return nil, false, report.Error(err, w.language)
		}
		files, failure := w.withText(files, file, edited)
		return files, true, failure
	}
	if beside == "" || exists(beside) {
		return files, false, nil
	}
	text, err := batches.WithEventTime("", input, input.EventTime)
	return append(files, changedFile{path: beside, after: text}), true, report.Error(err, w.language)
}

// ownFiles leaves out what dbt writes or installs, and other projects.
func ownFiles(root string) (paths []string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // What cannot be read lists nothing.
		case path == root:
		case !entry.IsDir():
			paths = append(paths, path)
		case entry.Name()[0] == '.', exists(filepath.Join(path, projectFile)), exists(filepath.Join(path, "pyvenv.cfg")),
			filepath.Dir(path) == filepath.Clean(root) && slices.Contains([]string{"target", "dbt_packages", "logs", "node_modules"}, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return paths
}

func fileAmong(files []changedFile, path string) changedFile {
	if at := slices.IndexFunc(files, func(file changedFile) bool { return file.path == path }); at >= 0 {
		return files[at]
	}
	raw, _ := os.ReadFile(path) // What cannot be read lists nothing.
	return changedFile{path, string(raw), string(raw)}
}

// withText lists a file with a new text.
func (w *switching) withText(files []changedFile, file changedFile, text string) ([]changedFile, *scenario.Error) {
	var ok bool
	if file.after, ok = savedAs(file.after, text); !ok {
		return nil, w.usageError(messages.New("switchcommand.encoding", "file", file.path))
	}
	return append(slices.DeleteFunc(files, func(other changedFile) bool { return other.path == file.path }), file), nil
}

// savedAs spells a text as the file raw is saved: in its encoding, with its mark and line ends. Lines that stay keep their bytes.
func savedAs(raw, text string) (saved string, ok bool) {
	body := strings.TrimPrefix(raw, "\uFEFF")
	old, _ := decodeText([]byte(raw))
	lines, at := strings.SplitAfter(body, "\n"), 0
	if len(lines) != strings.Count(old, "\n")+1 {
		return "", false
	}
	parts := []string{raw[:len(raw)-len(body)]}
	for _, change := range udiff.Lines(old, text) {
		added := change.New
		if strings.HasSuffix(lines[0], "\r\n") {
			added = strings.ReplaceAll(added, "\n", "\r\n")
		}
		if !utf8.ValidString(raw) {
			added, _ = japanese.ShiftJIS.NewEncoder().String(added) // The result is read back below.
		}
		parts = append(append(parts, lines[at:lineAt(old, change.Start)]...), added)
		at = lineAt(old, change.End)
	}
	saved = strings.Join(append(parts, lines[at:]...), "")
	read, ok := decodeText([]byte(saved))
	return saved, ok && read == text
}

// lineAt counts the lines that begin before an offset.
func lineAt(text string, offset int) int { return len(slices.Collect(strings.Lines(text[:offset]))) }

// patchOf has paths from the working folder, or for a file outside it from its project's, or its own.
func (w *switching) patchOf(files []changedFile) string {
	var patch strings.Builder
	for _, file := range files {
		path, inside := pathWithin(".", file.path)
		if !inside && w.project != "" {
			path, inside = pathWithin(projectFolder(w.project), file.path)
		}
		if !inside {
			path = filepath.Base(file.path)
		}
		patch.WriteString(rewrite.Diff(path, file.before, file.after))
	}
	return patch.String()
}

// writeFiles writes the model last: an upstream's event time does no harm without it, but the model does without that.
func (w *switching) writeFiles(files []changedFile) (written []string, failure *scenario.Error) {
	for _, file := range slices.Backward(files) {
		if err := os.WriteFile(file.path, []byte(file.after), 0o644); err != nil {
			return written, w.usageError(messages.New("switchcommand.cannot_write", "file", file.path, "problem", withoutPath(err)))
		}
		written = append(written, file.path)
	}
	return written, nil
}
