package configfile

import (
	"slices"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/scenario"
)

// Excerpt says what to take from a file.
type Excerpt struct {
	// Selection and Inputs are the model's. With no Selection, what is said of other models stays.
	Selection *Selection
	Inputs    []scenario.Input
	// Vars take the place of the file's.
	Vars scenario.Object
	// Documented keeps the model's description and columns whole, for Jinja that reads them.
	Documented bool
	// Meta cuts a "meta" down.
	Meta func(scenario.Object) scenario.Object
}

// EffectiveVars are the file's vars as a model sees them.
func (f *File) EffectiveVars() (vars scenario.Object) {
	places := map[string]int{}
	for _, s := range f.Vars {
		if _, met := places[s.Key]; !met {
			places[s.Key], vars = len(vars), append(vars, scenario.Member{Key: s.Key})
		}
		vars[places[s.Key]].Value = python.ToDatedJSON(s.Value)
	}
	return vars
}

// Take gives the document as JSON values, in its own shape, with only what is asked for. It is nil if that is nothing.
func (f *File) Take(excerpt Excerpt) any {
	c := cutter{File: f, Excerpt: excerpt, used: map[spot]bool{}}
	if excerpt.Selection != nil {
		c.markUsed()
	}
	root, isMapping := f.document.Value.(*jinja.Dict)
	if !isMapping {
		return c.within(f.document.Value)
	}
	return c.root(mapping{root, f.document})
}

// spot is a key in the text.
type spot struct {
	key  string
	line int
}

func spotOf(s Setting) spot {
	key, _ := withoutPlus(s.Key)
	return spot{key, s.Place.Start}
}

type cutter struct {
	*File
	Excerpt
	used map[spot]bool
}

func (c cutter) markUsed() {
	entry := c.Selection.entry
	// What an entry has in the wrong place, or beyond what is reproduced, stays for the sake of its note.
	settings := slices.Concat(c.Selection.Settings, c.Flags, c.Quoting, present(entry, "name", "versions", "constraints"), c.configKeysOf(entry))
	if c.Documented {
		settings = append(settings, present(entry, "description", "columns")...)
	}
	columns, _ := namedEntries(entry.get("columns"), c.document)
	for _, column := range columns {
		settings = append(settings, present(column, "name", "data_type", "constraints", "quote")...)
	}
	for _, input := range c.Inputs {
		settings = append(settings, slices.DeleteFunc(c.Input(input), func(s Setting) bool {
			return !slices.Contains([]string{"materialized", "enabled", "event_time", "database", "schema", "project", "dataset", "catalog", "alias", "identifier", "quoting"}, s.Key)
		})...)
	}
	// A source's settings reach only the tables that it lists.
	for _, source := range c.sources {
		tables, _ := namedEntries(source.get("tables"), c.document)
		for _, input := range c.Inputs {
			if table, found := entryNamed(tables, input.Table); found && source.text("name") == input.Source {
				settings = append(settings, table.get("name"))
			}
		}
	}
	for _, s := range settings {
		c.used[spotOf(s)] = true
	}
}

// root keeps the keys by which Read tells what kind of file it has.
func (c cutter) root(root mapping) any {
	kept, _ := c.mapping(root).(scenario.Object)
	if len(kept) == 0 && len(c.Excerpt.Vars) == 0 {
		return nil
	}
	var whole scenario.Object
	for _, s := range root.all() {
		switch value, found := kept.Get(s.Key); {
		case s.Key == "vars" && len(c.Excerpt.Vars) > 0:
			whole = whole.With(s.Key, c.Excerpt.Vars)
		case found:
			whole = append(whole, scenario.Member{Key: s.Key, Value: value})
		case s.Key == "config-version" || s.Key == "version" || s.Key == "name":
			whole = whole.With(s.Key, python.ToJSON(s.Value))
		case slices.Contains([]string{"models", "sources", "seeds", "snapshots", "profile", "config"}, s.Key):
			whole = whole.With(s.Key, nil)
		}
	}
	return whole
}

func (c cutter) within(value jinja.Value) any {
	switch value := value.(type) {
	case *jinja.Dict:
		return c.mapping(mapping{value, c.document})
	case *jinja.List:
		var items []any
		for _, item := range value.Items {
			if kept := c.within(item); kept != nil {
				items = append(items, kept)
			}
		}
		if len(items) > 0 {
			return items
		}
	default:
		if c.Selection == nil {
			return python.ToJSON(value)
		}
	}
	return nil
}

func (c cutter) mapping(m mapping) any {
	var kept scenario.Object
	for _, s := range m.all() {
		if s.Key == "vars" && jinja.Value(m.dict) == c.document.Value {
			continue
		}
		if value, keep := c.setting(s); keep {
			kept = append(kept, scenario.Member{Key: s.Key, Value: value})
		}
	}
	if len(kept) == 0 {
		return nil
	}
	if _, has := kept.Get("name"); !has && m.text("name") != "" {
		kept = slices.Insert(kept, 0, scenario.Member{Key: "name", Value: python.ToJSON(m.get("name").Value)})
	}
	return kept
}

func (c cutter) setting(s Setting) (value any, keep bool) {
	at := spotOf(s)
	noted := c.Selection != nil && slices.ContainsFunc(c.Selection.Notes, func(n Note) bool { return n.Code == notApplied && n.Name == s.Key })
	switch {
	case at.key == "meta" && (c.used[at] || c.Selection == nil):
		meta, isMapping := python.ToJSON(s.Value).(scenario.Object)
		if !isMapping {
			return python.ToJSON(s.Value), true // It is the model's error.
		}
		meta = c.Meta(meta)
		return meta, len(meta) > 0
	case at.key == "meta" || at.key == "description" && !c.used[at] && c.Selection == nil:
		return nil, false
	case c.used[at], noted && c.isKey(at.key):
		return python.ToJSON(s.Value), true
	}
	if value = c.within(s.Value); value == nil && c.Selection == nil && !jinja.Truth(s.Value) {
		return python.ToJSON(s.Value), true
	}
	return value, value != nil
}
