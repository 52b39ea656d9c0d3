package project

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (f *folder) readProperties(owner *settings, name string, fqn []string) {
	file, problem := f.readYAML(name)
	if problem.IsZero() {
		problem = misshapen(file)
	}
	if !problem.IsZero() {
		f.rejectNodes(name, problem)
		return
	}
	for _, resource := range []kind{modelKind, seedKind, snapshotKind, functionKind} {
		for _, entry := range objects(file, string(resource)+"s") {
			n := node{kind: resource, name: f.settled(owner, get(entry, "name")), owner: owner.name, path: name}
			f.entries[n.entryKey()] = f.withNamesSettled(owner, entry)
			// A snapshot can be defined in YAML alone.
			if resource == snapshotKind && get(entry, "relation") != nil {
				f.found = append(f.found, located{n, append(slices.Clip(fqn), n.name)})
			}
		}
	}
	f.unitTests.add(owner.name, objects(file, "unit_tests")...)
	for _, source := range objects(file, "sources") {
		f.sources = append(f.sources, sourceEntry{f.withNamesSettled(owner, source), owner, name, fqn})
	}
}

// misshapen names a section that is not a list of named entries.
func misshapen(file scenario.Object) messages.Text {
	for _, section := range []string{"models", "seeds", "snapshots", "sources"} {
		entries, isList := get(file, section).([]any)
		unnamed := slices.ContainsFunc(entries, func(entry any) bool {
			mapping, _ := entry.(scenario.Object)
			return get(mapping, "name") == nil
		})
		if unnamed || !isList && get(file, section) != nil {
			return messages.New("project.bad_section", "section", section)
		}
	}
	return messages.Text{}
}

// settled renders a name or a path in a package's YAML. One that cannot be rendered may be that of any node.
func (f *folder) settled(owner *settings, value any) string {
	if !hasJinja(value) {
		return scalarText(value)
	}
	rendered, ok := f.render(value, f.varsIn(value, owner.name))
	f.incomplete = f.incomplete || !ok
	return scalarText(rendered)
}

// withNamesSettled renders what identifies an entry, its versions, its tables and its columns.
func (f *folder) withNamesSettled(owner *settings, entry scenario.Object) scenario.Object {
	for i, member := range entry {
		switch member.Key {
		case "name", "v", "latest_version", "defined_in", "overrides", "data_type":
			if hasJinja(member.Value) {
				entry[i].Value = f.settled(owner, member.Value)
			}
		case "versions", "tables", "columns":
			for _, inner := range objects(entry, member.Key) {
				f.withNamesSettled(owner, inner)
			}
		}
	}
	return entry
}

func (n *node) entryKey() qualified { return qualified{n.owner + " " + string(n.kind), n.name} }

// columnsOf also reports whether any column has constraints.
func columnsOf(entries []scenario.Object) (columns []scenario.Column, constrained bool) {
	for _, entry := range entries {
		if name := text(entry, "name"); name != "" {
			columns = append(columns, scenario.Column{Name: name, Type: text(entry, "data_type")})
		}
		constrained = constrained || len(listOf(get(entry, "constraints"))) > 0
	}
	return columns, constrained
}

// configure gives a node its project file's config and then its properties', and adds it to the project.
func (f *folder) configure(n *node, fqn []string, layers ...scenario.Object) {
	section := string(n.kind) + "s"
	n.fqn = fqn
	n.config = f.inherited(n.owner, section, fqn)
	for _, layer := range layers {
		n.config = f.merge(n.config, layer)
	}
	if n.owner != f.Name {
		n.imposed = f.inherited(f.Name, section, fqn)
	}
	f.nodes = append(f.nodes, n)
}

// versionOf is one version in a model's properties.
type versionOf struct {
	model, version scenario.Object
}

// applyProperties runs once every file is read, since a node and its properties may lie anywhere.
func (f *folder) applyProperties() {
	versions, strays := f.versionsByFile(), f.strayEntries()
	for _, file := range f.found {
		n, fqn := &file.node, file.fqn
		entry := f.entries[n.entryKey()]
		if entry == nil {
			entry = strays[qualified{string(n.kind), n.name}]
		}
		columns, config := objects(entry, "columns"), configIn(entry)
		n.description = text(entry, "description")
		if v, versioned := versions[n.entryKey()]; versioned {
			entry = v.model
			n.name, n.version = text(entry, "name"), text(v.version, "v")
			n.latest, fqn = n.version == latestVersion(entry), append(slices.Clip(fqn[:len(fqn)-1]), n.name, "v"+n.version)
			columns, config = v.columns(), deepMerged(configIn(entry), object(v.version, "config"))
			n.description = cmp.Or(text(v.version, "description"), text(entry, "description"))
			n.versions = [2]any{get(v.version, "v"), latestOf(entry)}
		}
		n.declared, n.constrained = columnsOf(columns)
		n.constrained = n.constrained || get(entry, "constraints") != nil
		n.tested = testedBy(entry, columns)
		n.documented = columns
		f.configure(n, fqn, config)
	}
}

// strayEntries are those for a node that their own package lacks, by kind and name. They describe another package's.
func (f *folder) strayEntries() map[qualified]scenario.Object {
	strays, own := map[qualified]scenario.Object{}, map[qualified]bool{}
	for _, file := range f.found {
		own[file.entryKey()] = true
	}
	for _, key := range slices.SortedFunc(maps.Keys(f.entries), func(a, b qualified) int { return cmp.Compare(a.owner, b.owner) }) {
		if author, resource, _ := strings.Cut(key.owner, " "); !own[key] && get(f.entries[key], "versions") == nil {
			strays[qualified{resource, key.name}] = f.withVarsOf(author, f.entries[key])
		}
	}
	return strays
}

// withVarsOf settles the config that calls var() in an entry whose node sees other vars than its author does.
func (f *folder) withVarsOf(author string, entry scenario.Object) scenario.Object {
	config := slices.Clone(object(entry, "config"))
	for i, member := range config {
		if !isHook(f.configKey(member.Key)) && len(scan(stringsIn(member.Value)...).vars) > 0 {
			config[i].Value = verbatim(f.renderFor(&node{owner: author}, member.Value))
		}
	}
	return entry.With("config", config)
}

// configIn adds to an entry's config the keys that dbt also takes from beside it.
func configIn(entry scenario.Object) scenario.Object {
	config := object(entry, "config")
	for _, key := range []string{"meta", "docs", "access", "group"} {
		if value := get(entry, key); value != nil && get(config, key) == nil {
			config = config.With(key, value)
		}
	}
	return config
}

// deepMerged lays a version's config over its model's: mappings merge at any depth, and a list goes before the one beneath.
func deepMerged(base, layer scenario.Object) scenario.Object {
	for _, member := range layer {
		switch value := member.Value.(type) {
		case scenario.Object:
			member.Value = deepMerged(append(scenario.Object{}, object(base, member.Key)...), value)
		case []any:
			member.Value = append(slices.Clip(value), listOf(get(base, member.Key))...)
		}
		base = base.With(member.Key, member.Value)
	}
	return base
}

// versionsByFile keys each version by the file that defines it. The latest may be in a file without a suffix.
func (f *folder) versionsByFile() map[qualified]versionOf {
	versions := map[qualified]versionOf{}
	for key, entry := range f.entries {
		for _, version := range objects(entry, "versions") {
			number := text(version, "v")
			versions[qualified{key.owner, cmp.Or(text(version, "defined_in"), key.name+"_v"+number)}] = versionOf{entry, version}
			if _, taken := versions[key]; !taken && number == latestVersion(entry) {
				versions[key] = versionOf{entry, version}
			}
		}
	}
	return versions
}

func latestVersion(model scenario.Object) string { return scalarText(latestOf(model)) }

func latestOf(model scenario.Object) any {
	if stated := get(model, "latest_version"); stated != nil {
		return stated
	}
	greatest := slices.MaxFunc(objects(model, "versions"), func(a, b scenario.Object) int {
		x, errX := strconv.ParseFloat(text(a, "v"), 64)
		y, errY := strconv.ParseFloat(text(b, "v"), 64)
		if errX != nil || errY != nil {
			return cmp.Compare(text(a, "v"), text(b, "v"))
		}
		return cmp.Compare(x, y)
	})
	return get(greatest, "v")
}

// columns are those of the model that the version includes, and then its own.
func (v versionOf) columns() []scenario.Object {
	own := objects(v.version, "columns")
	included, excluded := []string{"all"}, []string(nil)
	for _, entry := range own {
		if include := get(entry, "include"); include != nil {
			included, excluded = texts(include), texts(get(entry, "exclude"))
		}
	}
	everything := slices.Equal(included, []string{"all"}) || slices.Equal(included, []string{"*"})
	shared := slices.DeleteFunc(objects(v.model, "columns"), func(column scenario.Object) bool {
		name := text(column, "name")
		replaced := slices.ContainsFunc(own, func(entry scenario.Object) bool { return text(entry, "name") == name })
		return replaced || slices.Contains(excluded, name) || !everything && !slices.Contains(included, name)
	})
	return append(shared, own...)
}
