package configfile

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

// entryConfigs are the configs that dbt also takes from beside an entry's "config".
var entryConfigs = []string{"meta", "docs", "access", "group"}

func entryNamed(entries []mapping, name string) (mapping, bool) {
	if i := slices.IndexFunc(entries, func(entry mapping) bool { return entry.text("name") == name }); i >= 0 {
		return entries[i], true
	}
	return mapping{}, false
}

func entrySettings(entry mapping) []Setting {
	config, _ := entry.mapping("config")
	return append(present(entry, entryConfigs...), config.all()...)
}

func present(entry mapping, keys ...string) (settings []Setting) {
	for _, key := range keys {
		if s := entry.get(key); !isEmpty(s.Value) {
			settings = append(settings, s)
		}
	}
	return settings
}

func (f *File) selectEntry(selection *Selection, model string, isInput func(string) bool) error {
	entry, found := entryNamed(f.models, model)
	if !found {
		var names []string
		others := slices.DeleteFunc(slices.Clone(f.models), func(entry mapping) bool { return isInput(entry.text("name")) })
		for _, other := range others {
			names = append(names, other.text("name"))
		}
		switch problem := messages.New("configfile.no_entry", "model", model, "others", list(names)); {
		case len(others) == 0:
			return nil
		case len(others) < len(f.models):
			// The file describes the model's inputs, so the rest may well be their neighbours.
			selection.Notes = append(selection.Notes, Note{notApplied, model, problem})
			return nil
		case len(others) > 1:
			return invalid(diag.Suggest(problem, model, names), others[0].get("name").Place)
		case names[0] != "":
			selection.Notes = append(selection.Notes, Note{chosen, names[0], messages.New("configfile.only_entry", "model", model, "chosen", names[0])})
		}
		entry = others[0]
	}
	config, err := entry.optionalMapping("config")
	selection.entry, selection.Settings = entry, append(selection.Settings, entrySettings(entry)...)
	for _, s := range present(entry, "versions") {
		selection.Notes = append(selection.Notes, leftOut(s))
	}
	for _, s := range config.all() {
		if strings.HasPrefix(s.Key, "+") {
			selection.Notes = append(selection.Notes, Note{notApplied, s.Key, messages.New("configfile.stray_plus", "key", s.Key, "line", lineOf(s.Place))})
		}
	}
	for _, s := range f.configKeysOf(entry) {
		if f.document.Value != jinja.Value(entry.dict) && !slices.Contains(entryConfigs, s.Key) {
			selection.Notes = append(selection.Notes, Note{notApplied, s.Key, messages.New("configfile.outside_config", "key", s.Key, "line", lineOf(s.Place))})
		}
	}
	return err
}

// Documentation is the entry's "description" and "columns", as a node has them. One that calls doc() stays as it is written.
func (s Selection) Documentation() []Setting {
	entries, _ := namedEntries(s.entry.get("columns"), s.entry.document) // Only a contract depends on them.
	if len(entries) == 0 {
		return present(s.entry, "description")
	}
	columns := jinja.NewDict()
	for _, entry := range entries {
		columns.Set(entry.text("name"), NodeColumn(entry.dict))
	}
	return append(present(s.entry, "description"), Setting{Key: "columns", Value: columns})
}

// NodeColumn turns a column's entry into what a node has for it.
func NodeColumn(entry *jinja.Dict) *jinja.Dict {
	column, meta, tags := jinja.NewDict(), jinja.NewDict(), jinja.NewList()
	own := mapping{dict: entry}
	config, _ := own.mapping("config")
	for _, layer := range []mapping{own, config} {
		more, _ := layer.mapping("meta")
		for _, s := range more.all() {
			meta.Set(s.Key, s.Value)
		}
		switch more := layer.get("tags").Value.(type) {
		case *jinja.List:
			tags.Items = append(tags.Items, more.Items...)
		case jinja.String:
			tags.Items = append(tags.Items, more)
		}
	}
	column.Set("name", jinja.String(own.text("name")))
	column.Set("description", jinja.String(own.text("description")))
	column.Set("constraints", jinja.NewList())
	for _, s := range own.all() {
		if !isEmpty(s.Value) && !slices.Contains([]string{"name", "description", "tests", "data_tests"}, s.Key) {
			column.Set(s.Key, s.Value)
		}
	}
	merged := jinja.NewDict()
	for _, holder := range []*jinja.Dict{column, merged} {
		holder.Set("meta", meta)
		holder.Set("tags", tags)
	}
	column.Set("config", merged)
	return column
}

// Column is a column that a contract declares. Type is its "data_type", which may hold Jinja.
type Column struct {
	Name string
	Type Setting
}

// Contract lists the columns of the model's entry, for a model whose contract is enforced.
// The notes name what else in the entry would change the table's definition.
func (s Selection) Contract() (columns []Column, notes []Note, err error) {
	entries, err := namedEntries(s.entry.get("columns"), s.entry.document)
	if err != nil {
		return nil, nil, err
	}
	unshown := present(s.entry, "constraints")
	for _, entry := range entries {
		column, place := Column{entry.text("name"), entry.get("data_type")}, entry.get("name").Place
		switch {
		case strings.Contains(column.Name, "."):
			return nil, nil, diag.New(diag.Unsupported, messages.New("configfile.nested_column", "column", column.Name)).At(place)
		case textOf(column.Type.Value) == "":
			return nil, nil, invalid(messages.New("configfile.needs_type", "column", column.Name), place)
		}
		columns, unshown = append(columns, column), append(unshown, present(entry, "constraints", "quote")...)
	}
	for _, setting := range unshown {
		if jinja.Truth(setting.Value) && !slices.ContainsFunc(notes, func(note Note) bool { return note.Name == setting.Key }) {
			notes = append(notes, leftOut(setting))
		}
	}
	return columns, notes, nil
}

func (f *File) sourceSettings(sourceName, tableName string) []Setting {
	// Under a dbt_project.yml's "sources", no other config has a bearing on the SQL.
	settings := slices.DeleteFunc(f.sourceTree.follow(sourceName, tableName).inherited(), isNotEventTime)
	for _, source := range f.sources {
		tables, _ := namedEntries(source.get("tables"), f.document) // Read has checked them.
		if table, found := entryNamed(tables, tableName); found && source.text("name") == sourceName {
			configs := slices.DeleteFunc(append(entrySettings(source), entrySettings(table)...), isNotEventTime)
			return slices.Concat(settings, configs, present(source, "database", "schema", "project", "dataset", "catalog"), present(source, "quoting"), present(table, "identifier", "quoting"))
		}
	}
	return settings
}

func isNotEventTime(s Setting) bool { return s.Key != "event_time" }

func (f *File) checkSources() error {
	for _, source := range f.sources {
		if _, err := namedEntries(source.get("tables"), f.document); err != nil {
			return err
		}
	}
	return nil
}
