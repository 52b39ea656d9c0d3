package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/messages"
)

const baselineVersion = 1

// baselineFile has no positions and no wording, so that only a change in what is found changes it.
type baselineFile struct {
	Version int         `json:"version"`
	Check   modelCounts `json:"check"`
	Probe   modelCounts `json:"probe"`
}

// modelCounts says how many of each code, or of each event, each model has.
type modelCounts map[string]map[string]int

func newBaselineFile() baselineFile {
	return baselineFile{baselineVersion, modelCounts{}, modelCounts{}}
}

func parseBaseline(path, text string) (baselineFile, messages.Text) {
	file := newBaselineFile()
	damaged := func(problem messages.Text) (baselineFile, messages.Text) {
		return file, messages.New("command.baseline_damaged", "file", path, "problem", problem)
	}
	// A newer file may have any shape, and its version is the better thing to say.
	var head struct{ Version int }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &head)); ok {
		source := diag.Source{Text: text}
		line, _ := source.Position(max(int(syntax.Offset)-1, 0))
		return damaged(messages.New("command.baseline_syntax", "line", line))
	}
	if head.Version > baselineVersion {
		return file, messages.New("command.baseline_newer", "file", path, "version", head.Version)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if head.Version != baselineVersion || decoder.Decode(&file) != nil || !file.Check.valid() || !file.Probe.valid() {
		return damaged(messages.New("command.baseline_shape"))
	}
	return file, messages.Text{}
}

func (m modelCounts) valid() bool {
	for _, counts := range m {
		for _, count := range counts {
			if count < 1 {
				return false
			}
		}
	}
	return m != nil
}

// write gives each count a line. The encoder sorts the keys.
func (f baselineFile) write(path string) error {
	text, err := indentedJSON(f)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}

// indentedJSON is for a file that people keep and compare.
func indentedJSON(value any) ([]byte, error) {
	encoded, err := plainjson.Marshal(value)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = json.Indent(&text, append(encoded, '\n'), "", "  ")
	return text.Bytes(), err
}
