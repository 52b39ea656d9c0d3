package dbt

import (
	"cmp"
	"path"
	"strings"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/scenario"
)

// subject is a node that is named or looked at: the model itself, or something that it refers to.
type subject struct {
	kind, name, file string
	// properties are laid over what follows from the rest.
	properties scenario.Object
	config     *Config
	// relation is as far as it has been named.
	relation Relation
}

func (m *Model) subject() subject {
	return subject{"model", m.Name, m.Scenario.Path, m.Scenario.Node, m.Config, m.This}
}

// NodeName is the name of the model that an input lists, without any package or version.
func NodeName(input scenario.Input) string {
	name, _ := input.Node.Get("name")
	text, _ := name.(string)
	return cmp.Or(text, input.Ref)
}

// versionSuffix ends the default alias of a version, as in "_v2".
func versionSuffix(version jinja.Value) string {
	if IsNone(version) {
		return ""
	}
	return "_v" + strings.ReplaceAll(keyText(version), ".", "_")
}

func versionIn(properties scenario.Object) jinja.Value {
	version, _ := properties.Get("version")
	return python.FromJSON(version)
}

// locate divides a node's file into its package and its path there.
func (m *Model) locate(file string) (owner, within string) {
	if within, inPackage := strings.CutPrefix(file, "dbt_packages/"); inPackage {
		owner, within, _ = strings.Cut(within, "/")
		return owner, within
	}
	return m.project.name, file
}

// modelNode is the global "model".
func (c *context) modelNode() *jinja.Dict {
	c.note("node", "", func(c *context, _ string) string { return spellData(c.Scenario.Node) })
	node := c.unwatchedNode(c.subject())
	node.Set("raw_code", jinja.String(c.project.code))
	node.Set("relation_name", jinja.String(c.Render(c.This)))
	c.addReferences(node)
	c.watchNode(node)
	return node
}

// addReferences lists each ref and each source that has been met, once.
func (c *context) addReferences(node *jinja.Dict) {
	refs, sources := jinja.NewList(), jinja.NewList()
	for _, input := range c.Inputs {
		switch {
		case input.Ref != "":
			refs.Items = append(refs.Items, dict("name", jinja.String(NodeName(input.Input))))
		case input.Source != "":
			sources.Items = append(sources.Items, jinja.StringList([]string{input.Source, input.Table}))
		}
	}
	node.Set("refs", refs)
	node.Set("sources", sources)
}

// unwatchedNode is what dbt knows of a node, as templates see it.
func (c *context) unwatchedNode(s subject) *jinja.Dict {
	text := func(s string) jinja.Value { return jinja.String(s) }
	if kind := s.config.Materialized; kind == "seed" || kind == "snapshot" {
		s.kind = kind
	}
	owner, file := c.locate(cmp.Or(s.file, s.kind+"s/"+s.name+".sql"))
	_, relative, _ := strings.Cut(file, "/")
	folders, _ := path.Split(relative)
	id, value := s.kind+"."+owner+"."+s.name, func(key string) jinja.Value { return s.config.Setting(key).Value }
	if version := versionIn(s.properties); !IsNone(version) {
		id += ".v" + keyText(version)
	}
	node := dict(
		"name", text(s.name), "resource_type", text(s.kind), "language", text("sql"), "package_name", text(owner),
		"unique_id", text(id), "fqn", jinja.StringList(strings.Split(owner+"/"+folders+s.name, "/")),
		"path", text(relative), "original_file_path", text(file), "description", text(""), "columns", jinja.NewDict(),
		"config", c.watched(s.config, s.config.whole()), "tags", distinct(value("tags")), "meta", value("meta"),
		"database", text(s.relation.Database), "schema", text(s.relation.Schema), "alias", text(s.relation.Identifier),
		"access", value("access"), "contract", value("contract"), "docs", value("docs"),
		// dbt's has the keys that were set, without defaults.
		"unrendered_config", c.watched(s.config, s.config.values.Copy()),
	)
	if group := value("group"); !IsNone(group) {
		node.Set("group", group)
	}
	for _, member := range s.properties {
		// dbt reads the properties files after it has parsed the models.
		if c.executing() || member.Key != "description" && member.Key != "columns" {
			node.Set(member.Key, python.FromJSON(member.Value))
		}
	}
	if c.batch != nil {
		node.Set("batch", c.batch.value())
	}
	return node
}

func distinct(tags jinja.Value) jinja.Value {
	kept, seen := jinja.NewList(), map[string]bool{}
	for _, tag := range Listify(tags) {
		if !seen[keyText(tag)] {
			kept.Items, seen[keyText(tag)] = append(kept.Items, tag), true
		}
	}
	return kept
}

// ownMacroNamed finds a macro of the model's package, or else of the root project.
func (m *Model) ownMacroNamed(name string) *jinja.Macro {
	owner, _ := m.locate(m.Scenario.Path)
	return cmp.Or(m.project.packages[owner][name], m.project.macros[name])
}
