// Package manual holds the text about each finding, in findings/CODE.yaml. The site's findings page and docs/findings.md are made from it.
// It is outside the message catalogue, which the WebAssembly modules carry.
package manual

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/increlab/increlab/core/messages"
)

//go:embed page.yaml findings/*.yaml
var files embed.FS

// Wording is a text in each language. Its only markup is Markdown's code spans and links.
type Wording map[messages.Language]string

// Manual is every finding's text, and the words around them.
type Manual struct {
	Words  map[string]Wording
	Groups []Group
}

// Group is the findings of one usual severity and consequence, in the order of their codes.
type Group struct {
	Name    string
	Title   Wording
	Entries []Entry `yaml:"-"`
}

// Entry is the text about one finding.
type Entry struct {
	Code   string `yaml:"-"`
	Group  string
	Effect Wording
	Remedy Wording
	// Limits says when the finding has another severity or is not reported. It is optional.
	Limits Wording
}

// Title is the one that a pane shows.
func (e Entry) Title(language messages.Language) string {
	return messages.New("findingtitle." + e.Code).In(language)
}

// Read parses the embedded files.
func Read() (Manual, error) {
	var manual Manual
	if err := decode("page.yaml", &manual); err != nil {
		return Manual{}, err
	}
	listed, err := files.ReadDir("findings")
	if err != nil {
		return Manual{}, err
	}
	for _, file := range listed {
		entry := Entry{Code: strings.TrimSuffix(file.Name(), ".yaml")}
		if err := decode("findings/"+file.Name(), &entry); err != nil {
			return Manual{}, err
		}
		i := slices.IndexFunc(manual.Groups, func(g Group) bool { return g.Name == entry.Group })
		if i < 0 {
			return Manual{}, fmt.Errorf("%s: page.yaml has no group %q", file.Name(), entry.Group)
		}
		manual.Groups[i].Entries = append(manual.Groups[i].Entries, entry)
	}
	return manual, nil
}

func decode(name string, into any) error {
	text, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
