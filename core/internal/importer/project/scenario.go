package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// texts makes the part of a node's scenario that takes no rendering.
func (p *Project) texts(n *node) (scenario.Scenario, *needs) {
	config := p.merge(n.config, n.imposed)
	needed := p.needsOf(n, config)
	node, _ := p.properties(n, documentationRead(&needed.all))
	return scenario.Scenario{
		Adapter: p.adapter, Name: n.name, Path: p.pathOf(n), Model: n.code, Config: spellYAML(config),
		Macros: needed.macroText(), Vars: needed.vars, Flags: p.flags, Quoting: p.quoting, Node: node, Target: p.target,
	}, needed
}

// pathOf spells a package's path the same way wherever the package is installed.
func (p *Project) pathOf(n *node) string {
	if n.owner == p.Name {
		return n.path
	}
	within := n.path
	if owner := p.packages[n.owner]; owner != nil {
		within = strings.TrimPrefix(n.path, owner.dir+"/")
	}
	return "dbt_packages/" + n.owner + "/" + within
}

// draft is a node's scenario, with nothing yet of the warehouse or of what it reads.
func (p *Project) draft(n *node) (scenario.Scenario, *needs) {
	s, needed := p.texts(n)
	if p.fromManifest {
		p.unmerge(&s, n, needed)
	} else if len(n.imposed) > 0 {
		p.impose(&s, n)
	}
	return s, needed
}

// Scenario makes the scenario of the model with that name or path. The notes say where it may differ from dbt's run.
func (p *Project) Scenario(name string) (scenario.Scenario, []messages.Text, error) {
	n, err := p.find(name)
	if err != nil {
		return scenario.Scenario{}, nil, err
	}
	if p.lacksCode(n) {
		return scenario.Scenario{}, nil, noCode(n)
	}
	s, needed := p.draft(n)
	var pinned []string
	if p.fromManifest {
		pinned = p.pinnedNames(s, n)
	}
	var notes []messages.Text
	s.Node, notes = p.properties(n, documentationRead(&needed.all).persisting(p.configOf(n)))
	// Rendering finds the names that are computed, and scanning those on the branches that it does not take.
	rendered := n.examined().reads
	read, unknown := p.resolveAll(slices.Concat(rendered, needed.all.inputs), n.owner)
	above := p.inline(n, p.withVersions(read, n, needed), needed)
	notes = append(notes, above.notes...)
	s.Macros, s.Vars, s.Functions = needed.macroText(pinned...), needed.vars, p.functions(needed)
	s.Version, s.Inputs = scenario.Version, p.inputs(above.read, needed, func(upstream *node) []scenario.Column {
		columns, doubts := p.asInput(upstream)
		notes = append(notes, doubts...)
		return columns
	})
	above.give(p, s.Inputs)
	notes = append(notes, unknownInputs(unknown, rendered)...)
	notes = append(notes, p.addKnown(&s, n, above.read)...)
	config := p.configOf(n)
	if contracted(config) {
		if s.Columns = n.declared; n.constrained {
			notes = append(notes, messages.New("project.constraints"))
		}
	}
	if n.built != nil {
		// The layout is taken to be the config's, as it is for the table of a first run.
		s.Existing = &scenario.Existing{
			Kind: n.built.Kind, Columns: n.built.Columns,
			PartitionBy: object(config, "partition_by"), ClusterBy: texts(get(config, "cluster_by")),
		}
	}
	if p.fromManifest {
		notes = append(notes, p.whatManifestsLack(needed.all)...)
		notes = append(notes, p.dispatchDoubts(needed)...)
	}
	notes = append(notes, p.addSurroundings(&s)...)
	s.Config = codes.YAMLIgnoring(s.Config, p.silenced)
	return s, notes, nil
}

// unknownInputs tells of the names that mean no node, if a rendering has reached them.
func unknownInputs(unknown, rendered []qualified) (notes []messages.Text) {
	for _, name := range unknown {
		if slices.Contains(rendered, name) {
			notes = append(notes, messages.New("project.unknown_input", "name", dotted(name.owner, name.name)))
		}
	}
	return notes
}

// asInput gives the columns of a node that the imported model reads, and what is in doubt about it.
func (p *Project) asInput(n *node) (columns []scenario.Column, notes []messages.Text) {
	if !p.fromManifest && n.examined().unparsed {
		notes = append(notes, messages.New("project.upstream_broken", "file", n.path))
	}
	untyped := func(column scenario.Column) bool { return column.Type == "" }
	if columns = p.columnsOf(n); columns == nil && n.built == nil && len(n.declared) > 0 && !slices.ContainsFunc(n.declared, untyped) {
		columns, notes = n.declared, append(notes, messages.New("project.declared_columns", "name", dotted(n.source, n.name)))
	}
	return columns, notes
}

func (p *Project) whatManifestsLack(used mentions) (notes []messages.Text) {
	given := func(name string) bool { _, found := p.flagVars.Get(name); return found }
	if vars := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(used.vars))), given); len(vars) > 0 {
		notes = append(notes, messages.New("project.manifest_vars", "vars", strings.Join(vars, ", ")))
	}
	if slices.Contains(used.macros, qualified{"target", "name"}) && p.target.Name == "" {
		notes = append(notes, messages.New("project.manifest_target"))
	}
	return notes
}
