package batches

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"go.yaml.in/yaml/v3"
)

// ErrNotListed says that a properties file does not list an input.
var ErrNotListed = errors.New("the input is not listed")

// WithEventTime gives an input an event_time in the text of a properties file, and leaves the rest as it is. An empty text gives a new file.
func WithEventTime(text string, input scenario.Input, column string) (string, error) {
	if text == "" {
		text = "version: 2\n\nmodels:\n  - name: " + scalar(dbt.NodeName(input)) + "\n"
		if input.Ref == "" {
			text = "version: 2\n\nsources:\n  - name: " + scalar(input.Source) + "\n    tables:\n      - name: " + scalar(input.Table) + "\n"
		}
	}
	entry := listing(text, input)
	if entry == nil {
		return "", ErrNotListed
	}
	edited, setting := text, "event_time: "+scalar(column)
	switch key, config := member(entry, "config"); {
	case eventTimeIn(entry) != "":
	case config == nil && entry.Style == yaml.FlowStyle:
		edited = insertBefore(text, entry.Content[0], "config: {"+setting+"}, ")
	case config == nil:
		name, _ := member(entry, "name")
		edited = insertBelow(text, name, "config:", "  "+setting)
	case config.Kind == yaml.MappingNode && len(config.Content) == 0:
		edited = insertBefore(text, &yaml.Node{Line: config.Line, Column: config.Column + len("{")}, setting)
	case config.Kind != yaml.MappingNode:
		edited = insertBelow(text, key, "  "+setting)
	case config.Style == yaml.FlowStyle:
		edited = insertBefore(text, config.Content[0], setting+", ")
	default:
		edited = insertBelow(text, key, strings.Repeat(" ", max(0, config.Content[0].Column-key.Column))+setting)
	}
	if eventTimeIn(listing(edited, input)) != column {
		return "", draft.Cannot(messages.New("batches.properties_stay", "input", input.Name(), "column", column))
	}
	return edited, nil
}

// scalar spells a name, without the mark that ends a document.
func scalar(name string) string {
	return strings.TrimSuffix(strings.TrimSpace(pyyaml.Spell(name)), "\n...")
}

// listing is the mapping that describes an input, or nil.
func listing(text string, input scenario.Input) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	root, name := document.Content[0], dbt.NodeName(input)
	if input.Ref == "" {
		return named(named(root, "sources", input.Source), "tables", input.Table)
	}
	return cmp.Or(named(root, "models", name), named(root, "seeds", name), named(root, "snapshots", name))
}

func member(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// named finds the item with a name, in a list of a mapping.
func named(mapping *yaml.Node, list, name string) *yaml.Node {
	if _, items := member(mapping, list); items != nil {
		for _, item := range items.Content {
			if _, value := member(item, "name"); value != nil && value.Value == name {
				return item
			}
		}
	}
	return nil
}

func eventTimeIn(entry *yaml.Node) string {
	_, config := member(entry, "config")
	if _, value := member(config, "event_time"); value != nil {
		return value.Value
	}
	return ""
}

func insertBefore(text string, node *yaml.Node, added string) string {
	lines := strings.SplitAfter(text, "\n")
	if node.Line > len(lines) {
		return text
	}
	line := []rune(lines[node.Line-1])
	at := min(node.Column-1, len(line))
	lines[node.Line-1] = string(line[:at]) + added + string(line[at:])
	return strings.Join(lines, "")
}

// insertBelow adds lines under that of a key, as far in as it is.
func insertBelow(text string, key *yaml.Node, added ...string) string {
	lineEnd := edit.LineEnd(text)
	for i := range added {
		added[i] = strings.Repeat(" ", key.Column-1) + added[i]
	}
	lines := strings.Split(text, lineEnd)
	return strings.Join(slices.Insert(lines, min(key.Line, len(lines)), added...), lineEnd)
}
