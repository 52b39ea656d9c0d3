// Package configfile finds a model's config in whatever YAML was pasted: plain config, a dbt_project.yml or a
// properties file, whole or in part. It only picks the settings out; rendering and merging them is dbt's job.
package configfile

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Setting is one key as the file has it, less any "+", and with its Jinja not yet rendered.
type Setting struct {
	Key   string
	Value jinja.Value
	Place diag.Place
}

// Note is something that had to be assumed or left out. Name is the folder, entry or key concerned.
type Note struct {
	Code, Name string
	Message    messages.Text
}

// The codes of notes.
const (
	chosen     = "config_chosen"
	notApplied = "config_not_applied"
)

// File is a YAML text whose shape is known. The zero value is an empty one.
type File struct {
	// Vars, Flags and Quoting are those of a dbt_project.yml.
	Vars, Flags, Quoting []Setting

	document pyyaml.Document
	keys     vocabulary.Keys
	// tree is a dbt_project.yml's "models", and project the level in it that is known to hold all the project's models.
	tree, project *branch
	sourceTree    *branch
	// models, upstream and sources are the entries of a properties file. upstream are its seeds and snapshots.
	models, upstream, sources []mapping
	// loose is plain config, which beats the rest.
	loose []Setting
	notes []Note
}

// Selection is what a file says of one model.
type Selection struct {
	// Settings are in the order of merging, the outermost first.
	Settings []Setting
	Notes    []Note

	entry mapping
}

// Read tells what kind of file a document is. keys tell a config key from a folder.
func Read(source *diag.Source, document pyyaml.Document, keys vocabulary.Keys) (*File, error) {
	f := &File{document: document, keys: keys}
	switch root := document.Value.(type) {
	case nil, jinja.NoneType:
		return f, nil
	case *jinja.Dict:
		return f, f.readRoot(mapping{root, document})
	case *jinja.List:
		if entries, err := namedEntries(Setting{Value: root}, document); err == nil && len(entries) > 0 {
			f.models = entries
			return f, nil
		}
	}
	return nil, invalid(messages.New("dbt.yaml_not_mapping"), diag.Place{Source: source, End: len(source.Text)})
}

func (f *File) readRoot(root mapping) error {
	if place, repeated := f.document.Repeated["models"]; repeated {
		return invalid(messages.New("configfile.models_twice"), place)
	}
	for _, s := range root.all() {
		// YAML takes such a space for the start of a key, so the nesting would be lost without a word.
		if strings.IndexAny(s.Key, "\u00a0\u3000") == 0 {
			return invalid(messages.New("configfile.odd_space"), s.Place)
		}
	}
	_, hasConfig := root.mapping("config")
	_, hasColumns := root.get("columns").Value.(*jinja.List)
	if !root.has("models") && (hasConfig || root.has("name") && (hasColumns || root.has("config"))) {
		f.models = []mapping{root}
		f.loose = slices.DeleteFunc(f.configKeysOf(root), func(s Setting) bool { return slices.Contains(entryConfigs, s.Key) })
		return nil
	}
	if err := f.readResources(root); err != nil {
		return err
	}
	if err := f.readVarsAndFlags(root); err != nil {
		return err
	}
	if !slices.ContainsFunc([]string{"models", "sources", "seeds", "snapshots", "config-version", "profile"}, root.has) {
		f.tree = f.readFragment(root)
		return nil
	}
	// At this level, quoting is the project's own setting and no model's config.
	f.loose = slices.DeleteFunc(f.configKeysOf(root), func(s Setting) bool { return s.Key == "quoting" })
	quoting, err := root.optionalMapping("quoting")
	f.Quoting = quoting.all()
	return err
}

// readResources takes a list for a properties file's, and a mapping for a dbt_project.yml's.
func (f *File) readResources(root mapping) error {
	for _, kind := range []struct {
		key     string
		entries *[]mapping
	}{{"models", &f.models}, {"sources", &f.sources}, {"seeds", &f.upstream}, {"snapshots", &f.upstream}} {
		levels, isTree := root.mapping(kind.key)
		switch {
		case isTree && kind.key == "models":
			f.tree = f.readBranch(nil, kind.key, levels)
			packages := paths(f.tree.children)
			if f.project = f.tree.ownProject(root.text("name")); packages != "" && len(f.tree.children) == 0 {
				message := messages.New("configfile.other_project", "name", root.text("name"), "others", packages)
				f.notes = append(f.notes, Note{notApplied, kind.key, message})
			}
		case isTree && kind.key == "sources":
			f.sourceTree = f.readBranch(nil, kind.key, levels).ownProject(root.text("name"))
		case !isTree:
			entries, err := namedEntries(root.get(kind.key), f.document)
			if err != nil {
				return err
			}
			*kind.entries = append(*kind.entries, entries...)
		}
	}
	return f.checkSources()
}

func (f *File) readVarsAndFlags(root mapping) error {
	vars, err := root.optionalMapping("vars")
	if err != nil {
		return err
	}
	name := root.text("name")
	if name == "" && f.project != nil {
		name = f.project.name
	}
	// Vars under the project's name beat the global ones.
	scoped, _ := vars.mapping(name)
	f.Vars = append(vars.all(), scoped.all()...)
	flags, err := root.optionalMapping("flags")
	f.Flags = flags.all()
	return err
}

// configKeysOf picks the config out from among a file's other top-level keys.
func (f *File) configKeysOf(root mapping) (settings []Setting) {
	for _, s := range root.all() {
		if name, plus := withoutPlus(s.Key); plus || f.isKey(name) {
			settings = append(settings, Setting{name, s.Value, s.Place})
		}
	}
	return settings
}

// IsProject reports whether the file has a dbt_project.yml's "models".
func (f *File) IsProject() bool { return f.project != nil }

// Model selects what applies to the model called name, which reads inputs. path is its file, if known.
func (f *File) Model(name, path string, inputs []scenario.Input) (Selection, error) {
	isInput := func(other string) bool {
		return other != name && other != "" && slices.ContainsFunc(inputs, func(input scenario.Input) bool { return input.Ref == other })
	}
	selection := Selection{Notes: slices.Clone(f.notes)}
	if f.tree != nil {
		f.selectBranch(&selection, name, path, isInput)
	}
	err := f.selectEntry(&selection, name, isInput)
	selection.Settings = append(selection.Settings, f.loose...)
	return selection, err
}

// Input gives what the file is known to set for a ref or a source table, in the order of merging.
// A source's settings include its "database", "schema" and "identifier".
func (f *File) Input(input scenario.Input) []Setting {
	if input.Ref == "" {
		return f.sourceSettings(input.Source, input.Table)
	}
	if entry, found := entryNamed(slices.Concat(f.models, f.upstream), input.Ref); found {
		return entrySettings(entry)
	}
	if level := f.project.at(input.Ref, input.Path); level != nil {
		return level.inherited()
	}
	if named := f.tree.named(input.Ref); len(named) == 1 {
		return named[0].inherited()
	}
	return f.project.inherited()
}

func (f *File) isKey(name string) bool {
	_, known := f.keys.Find(name)
	return known
}

func withoutPlus(key string) (name string, plus bool) {
	if name, plus = strings.CutPrefix(key, "+"); plus {
		name = strings.TrimSpace(name)
	}
	return name, plus
}

func invalid(message messages.Text, place diag.Place) error {
	return diag.New(diag.InvalidConfig, message).At(place)
}

func leftOut(s Setting) Note {
	return Note{notApplied, s.Key, messages.New("configfile.left_out", "key", s.Key, "line", lineOf(s.Place))}
}

func lineOf(place diag.Place) int {
	line, _ := place.Source.Position(place.Start)
	return line
}

// list spells some names for a message.
func list(names []string) string {
	const most = 6
	if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return strings.Join(names, ", ")
}
