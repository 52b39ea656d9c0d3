package project

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/scenario"
)

// inputs describes the nodes that a model reads.
func (p *Project) inputs(read []*node, needed *needs, columnsOf func(*node) []scenario.Column) []scenario.Input {
	var inputs []scenario.Input
	for _, n := range read {
		config, input := p.configOf(n), p.located(n, needed)
		input.EventTime, input.Columns = text(config, "event_time"), columnsOf(n)
		if isEphemeral(config) {
			input.Config = input.Config.With("materialized", "ephemeral")
		}
		inputs = append(inputs, input)
	}
	return inputs
}

// readsIn spells each ref that parsing met with the package and the version that it names.
func readsIn(model *dbt.Model) (reads []qualified) {
	for _, input := range model.Inputs {
		before := len(reads)
		for _, r := range model.Consulted.References {
			if r.Source == "" && r.Name == input.Ref {
				reads = append(reads, qualified{name: dotted(r.Package, r.Name) + r.Version})
			}
		}
		if len(reads) == before {
			reads = append(reads, qualified{input.Source, cmp.Or(input.Ref, input.Table)})
		}
	}
	return reads
}

// withVersions adds the other versions of what a model reads, if a ref on some branch may name one.
func (p *Project) withVersions(read []*node, reader *node, needed *needs) []*node {
	for _, n := range read {
		for _, version := range p.named[n.key()] {
			if needed.all.pinsVersion && n.version != "" && version.owner == n.owner && version != reader && !slices.Contains(read, version) {
				read = append(read, version)
			}
		}
	}
	return read
}

// functions describes those that a model's Jinja names.
func (p *Project) functions(needed *needs) (listed []scenario.Input) {
	if !slices.Contains(needed.all.macros, qualified{name: "function"}) {
		return nil
	}
	for _, n := range p.nodes {
		if n.kind == functionKind && (slices.Contains(needed.all.literals, n.name) || slices.Contains(stringsIn(needed.vars), n.name)) {
			listed = append(listed, p.located(n, needed))
		}
	}
	return listed
}

// listedName is a node's own name, with as much of its package and its version as sets it apart for a package's refs.
func (p *Project) listedName(n *node, from string) string {
	plain, name := p.resolve(n.space(), n.name, from), n.name
	if n.version != "" && !n.latest {
		name = n.versionedName()
	}
	if plain.owner != n.owner {
		return n.owner + "." + name
	}
	return name
}

// resolveAll finds what each name means in a package, once.
func (p *Project) resolveAll(names []qualified, from string) (found []*node, unknown []qualified) {
	seen := map[qualified]bool{}
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		if n := p.resolve(name.owner, name.name, from); n == nil {
			unknown = append(unknown, name)
		} else if !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	return found, unknown
}

// located is an input with what decides its relation. A folder's models get their config rather than their names,
// so that they follow the scenario's target as the model itself does.
func (p *Project) located(n *node, needed *needs) scenario.Input {
	input := scenario.Input{Ref: n.name, Database: n.relation[0], Schema: n.relation[1], Identifier: n.relation[2]}
	if n.kind == sourceKind {
		input.Ref, input.Source, input.Table, input.Quoting, input.Location = "", n.source, n.name, n.quoting, n.location
		for _, part := range []*string{&input.Database, &input.Schema, &input.Identifier} {
			*part = p.withVars(*part, n)
		}
	}
	if n.kind == sourceKind {
		return input
	}
	// Naming macros and the graph both see the node.
	seen := p.namesItself || slices.Contains(needed.all.macros, qualified{name: "graph"})
	if seen && !p.fromManifest {
		input.Node = p.placement(n)
	} else if n.version != "" {
		input.Node = input.Node.With("version", n.versions[0])
	}
	if input.Ref = p.listedName(n, needed.owner); input.Ref != n.name {
		input.Node = input.Node.With("name", n.name)
	}
	if p.fromManifest {
		return input
	}
	config, keys := p.configOf(n), []string{"database", "schema", "alias"}
	if seen {
		input.Path, keys = p.pathOf(n), append(keys, "materialized", "tags", "meta")
		keys = append(keys, slices.DeleteFunc(keysOf(config), func(key string) bool { return !needed.naming.hasWord(key) })...)
	}
	for _, key := range keys {
		if value := get(config, key); value != nil {
			input.Config = input.Config.With(key, value)
		}
	}
	if (n.kind == seedKind || n.kind == snapshotKind) && seen {
		input.Config = input.Config.With("materialized", string(n.kind))
	}
	if n.kind == snapshotKind {
		input.Database, input.Schema = text(config, "target_database", "target_project"), text(config, "target_schema", "target_dataset")
	}
	return input
}

// withVars settles a source's name that calls var(), whose vars are its own package's. Other Jinja is left for the scenario.
func (p *Project) withVars(part string, n *node) string {
	if len(scan(part).vars) == 0 {
		return part
	}
	return scalarText(verbatim(p.renderFor(n, part)))
}
