package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/configfile"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// placement is what a scenario must be told of a node, as it does not follow from its name and its path.
func (p *Project) placement(n *node) (node scenario.Object) {
	if n.version != "" {
		node = scenario.Object{{Key: "version", Value: n.versions[0]}, {Key: "latest_version", Value: n.versions[1]}}
	}
	_, usual, _ := strings.Cut(strings.TrimPrefix(p.pathOf(n), "dbt_packages/"+n.owner+"/"), "/")
	if n.relative != "" && n.relative != usual {
		node = node.With("path", n.relative)
	}
	if folders, _ := path.Split(usual); len(n.fqn) > 0 && strings.Join(n.fqn, "/") != n.owner+"/"+folders+n.name {
		fqn := make([]any, len(n.fqn))
		for i, step := range n.fqn {
			fqn[i] = step
		}
		node = node.With("fqn", fqn)
	}
	return node
}

// documentation says which of a model's properties go into its scenario. Most are long, and few models read any.
type documentation struct{ description, columns, columnDescriptions, meta bool }

func documentationRead(used *mentions) documentation {
	if !used.hasWord("model") {
		return documentation{}
	}
	described := used.hasWord("description")
	return documentation{described, used.hasWord("columns"), described, used.hasWord("meta")}
}

// persisting adds what persist_docs sends to the warehouse.
func (d documentation) persisting(config scenario.Object) documentation {
	persisted := object(config, "persist_docs")
	d.description = d.description || get(persisted, "relation") == true
	if get(persisted, "columns") == true {
		d.columns, d.columnDescriptions = true, true
	}
	return d
}

// properties is a scenario's node. The notes say that a description is left as it was written.
func (p *Project) properties(n *node, wanted documentation) (node scenario.Object, notes []messages.Text) {
	describe := func(text string) string {
		rendered, ok := p.described(n, text)
		if !ok {
			notes = []messages.Text{messages.New("project.description", "file", n.path)}
		}
		return rendered
	}
	if node = p.placement(n); wanted.description {
		node = node.With("description", describe(n.description))
	}
	if !wanted.columns {
		return node, notes
	}
	columns := scenario.Object{}
	for _, entry := range n.columnEntries() {
		column, _ := python.ToJSON(configfile.NodeColumn(python.FromJSON(entry.Without("description")).(*jinja.Dict))).(scenario.Object)
		if !wanted.meta {
			column = column.With("meta", scenario.Object{}).With("config", object(column, "config").With("meta", scenario.Object{}))
		}
		if !p.fromManifest {
			column, _ = p.renderFor(n, column).(scenario.Object)
		}
		if wanted.columnDescriptions {
			column = column.With("description", describe(text(entry, "description")))
		}
		columns = columns.With(text(entry, "name"), column)
	}
	return node.With("columns", columns), notes
}

func (f *folder) readDocs(owner, name string) {
	content, _ := f.readText(name) // A description that wants a block of it says so.
	if !strings.Contains(content, "enddocs") {
		return
	}
	for _, b := range lex.Blocks(content, "docs") {
		if b.End > 0 {
			f.docs[qualified{owner, b.Name}] = strings.TrimSpace(content[b.BodyStart:b.BodyEnd])
		}
	}
}

var docCall = lazy.Regexp(`(?:\s*\{\{-|\{\{)\s*doc\s*\(\s*(?:['"](\w+)['"]\s*,\s*)?['"]([^'"]+)['"]\s*\)\s*(?:-\}\}\s*|\}\})`)

// described renders a description, with the blocks that it names.
func (p *Project) described(n *node, description string) (string, bool) {
	if p.fromManifest || !hasJinja(description) {
		return description, true
	}
	whole := docCall().ReplaceAllStringFunc(strings.TrimSuffix(description, "\n"), func(call string) string {
		names := docCall().FindStringSubmatch(call)
		owners := []string{names[1]}
		if names[1] == "" {
			owners = append([]string{p.Name, n.owner}, slices.Sorted(maps.Keys(p.packages))...)
		}
		for _, owner := range owners {
			if block, found := p.docs[qualified{owner, names[2]}]; found {
				return block
			}
		}
		return call
	})
	rendered, ok := p.render(whole, p.varsIn(whole, n.owner))
	return scalarText(rendered), ok
}
