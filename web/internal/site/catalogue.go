package site

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

// keyStart matches a string in Go that may be a message's key, or the start of one that is put together.
var keyStart = regexp.MustCompile(`"\w+\.\w*"`)

// words is what web/glue/words.ts reads: wordings by their tag, such as "ja" or "ja-page", and then by their key.
type words map[string]map[string]string

// addWords adds a file for each language, with the messages that the page's module can name, and gives their names.
func addWords(ctx context.Context, t tools, files *assets) (map[messages.Language]string, error) {
	all, err := t.wordsOf(ctx, pageModule)
	if err != nil {
		return nil, err
	}
	names := map[messages.Language]string{}
	for _, language := range languages {
		name := "words-" + string(language) + ".json.gz"
		names[language] = files.add(name, func() ([]byte, error) {
			encoded, _ := json.Marshal(all.in(language)) // Strings always encode.
			return t.compressed(ctx, encoded, filepath.Join(t.work, name), greatEffort)
		})
	}
	return names, files.err
}

// wordsOf takes a module that has been built.
func (t tools) wordsOf(ctx context.Context, m module) (words, error) {
	starts, err := keyStartsIn(ctx, m)
	if err != nil {
		return nil, err
	}
	linked, err := os.ReadFile(t.binary(m))
	if err != nil {
		return nil, err
	}
	// The linker keeps only the strings of the code that it keeps.
	maps.DeleteFunc(starts, func(start string, _ bool) bool { return !bytes.Contains(linked, []byte(start)) })
	all := words{}
	files, _ := filepath.Glob("core/messages/catalogue/*.json") // The pattern is well formed.
	for _, name := range files {
		file, err := os.ReadFile(name)
		if err == nil {
			err = all.addNamed(file, strings.TrimSuffix(filepath.Base(name), "json"), starts)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

// keyStartsIn reads those of the project's files that a module is compiled from.
func keyStartsIn(ctx context.Context, m module) (map[string]bool, error) {
	const ownFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}`
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", ownFiles, m.pkg)
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	names, err := run(list)
	if err != nil {
		return nil, err
	}
	starts := map[string]bool{}
	for name := range strings.Lines(string(names)) {
		source, err := os.ReadFile(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		for _, literal := range keyStart.FindAllString(string(source), -1) {
			starts[strings.Trim(literal, `"`)] = true
		}
	}
	return starts, nil
}

// addNamed takes from a file of the catalogue the keys that begin with one of starts. area ends with its dot.
func (w words) addNamed(file []byte, area string, starts map[string]bool) error {
	var entries map[string]map[string]string
	if err := json.Unmarshal(file, &entries); err != nil {
		return err
	}
	for name, entry := range entries {
		named := false
		for length := range len(name) + 1 {
			named = named || starts[area+name[:length]]
		}
		if !named {
			continue
		}
		for tag, text := range entry {
			if w[tag] == nil {
				w[tag] = map[string]string{}
			}
			w[tag][area+name] = text
		}
	}
	return nil
}

func (w words) in(language messages.Language) words {
	own := maps.Clone(w)
	maps.DeleteFunc(own, func(tag string, _ map[string]string) bool { return !strings.HasPrefix(tag, string(language)) })
	return own
}
