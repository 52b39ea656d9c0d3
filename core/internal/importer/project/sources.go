package project

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/scenario"
)

// sourceEntry is a source in a properties file, or what overrides one.
type sourceEntry struct {
	entry scenario.Object
	owner *settings
	path  string
	fqn   []string
}

func (f *folder) addSources() {
	overrides := map[qualified]sourceEntry{}
	for _, s := range f.sources {
		if owner := text(s.entry, "overrides"); owner != "" {
			overrides[qualified{owner, text(s.entry, "name")}] = s
		}
	}
	for _, s := range f.sources {
		if get(s.entry, "overrides") != nil {
			continue
		}
		override := overrides[qualified{s.owner.name, text(s.entry, "name")}]
		source := f.overridden(s.entry, override.entry, override.owner)
		for _, table := range objects(s.entry, "tables") {
			for _, changes := range objects(override.entry, "tables") {
				if text(changes, "name") == text(table, "name") {
					table = f.overridden(table, changes, override.owner)
				}
			}
			f.addTable(s, source, table)
		}
	}
}

// overridden replaces whole keys. The new values see the vars of the package that wrote them.
func (f *folder) overridden(entry, changes scenario.Object, author *settings) scenario.Object {
	for _, member := range changes {
		if member.Value == nil || member.Key == "tables" {
			continue
		}
		if part, isText := member.Value.(string); isText {
			member.Value = f.withVars(part, &node{owner: author.name})
		}
		entry = entry.With(f.configKey(member.Key), member.Value)
	}
	return entry
}

func (f *folder) addTable(s sourceEntry, source, table scenario.Object) {
	n := node{kind: sourceKind, source: text(source, "name"), name: text(table, "name"), owner: s.owner.name, path: s.path}
	n.relation = [3]string{text(source, "database", "project", "catalog"), text(source, "schema", "dataset"), text(table, "identifier")}
	n.declared, _ = columnsOf(objects(table, "columns"))
	if quoting := updated(object(source, "quoting"), object(table, "quoting"), false); len(quoting) > 0 {
		n.quoting = f.quotingIn(f.renderFor(&n, quoting))
	}
	f.configure(&n, append(slices.Clip(s.fqn), n.source, n.name), configIn(source), configIn(table))
	n.tested, n.loadedAt = testedBy(table, objects(table, "columns")), loadedAtField(n.config, source, table)
	if f.warehouse().Traits().ReadsLocations {
		n.location = f.locationOf(&n)
	}
}

func (p *Project) quotingIn(value any) scenario.Object {
	mapping, _ := value.(scenario.Object)
	return p.warehouse().Traits().QuotingOf(mapping)
}

// locationFields find a field's name under each of dbt-duckdb's formatters.
var locationFields = map[string]func() *regexp.Regexp{
	"newstyle": lazy.Regexp(`\{\w+\}`), "oldstyle": lazy.Regexp(`%\(\w+\)[sd]|%%`), "template": lazy.Regexp(`\$(\w+|\{\w+\}|\$)`),
}

// locationOf fills in a source table's external_location. Its Jinja is left for the scenario, unless it calls var().
func (p *Project) locationOf(n *node) string {
	config := p.merge(n.config, n.imposed)
	fields := scenario.Object{
		{Key: "name", Value: n.name}, {Key: "identifier", Value: cmp.Or(n.relation[2], n.name)},
		{Key: "schema", Value: cmp.Or(n.relation[1], n.source)}, {Key: "database", Value: cmp.Or(n.relation[0], "{{ target.database }}")},
	}
	fields = updated(updated(fields, object(config, "meta"), false), config, false)
	field := locationFields[cmp.Or(text(fields, "formatter"), "newstyle")]
	if field == nil || get(fields, "plugin") != nil {
		return ""
	}
	return field().ReplaceAllStringFunc(p.withVars(text(fields, "external_location"), n), func(found string) string {
		if found == "%%" || found == "$$" {
			return found[1:]
		}
		name, _, _ := strings.Cut(strings.Trim(found, "%$({}"), ")")
		return cmp.Or(p.withVars(text(fields, name), n), found)
	})
}
