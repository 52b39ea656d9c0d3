package dbt

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/scenario"
)

// graph finds, by its id, the model or a ref whose file the scenario names. The rest of a project is not in a scenario.
func (c *context) graph() jinja.Value {
	if !c.executing() || c.Scenario.Path == "" {
		return c.refuse(refuseGraph)
	}
	nodes := &graphPart{c, "graph.nodes", c.graphNode}
	return c.graphPartOf("graph", dict("nodes", nodes))
}

func refuseGraph() error { return unsupported("graph") }

func (c *context) graphNode(id string) jinja.Value {
	if own, ok := c.builtin("model").(*jinja.Dict); ok && own.Get("unique_id") == jinja.String(id) {
		return own
	}
	_, wanted, _ := strings.Cut(id, ".")
	for _, input := range c.Inputs {
		listed := c.listed(input.Identity())
		owner, _ := c.locate(listed.Path)
		name := owner + "." + NodeName(listed)
		if version := versionIn(listed.Node); !IsNone(version) {
			name += ".v" + keyText(version)
		}
		if listed.Ref == "" || listed.Path == "" || name != wanted {
			continue
		}
		if node := c.inputNode(listed, input.Relation, name); node.member("unique_id") == jinja.String(id) {
			return node
		}
		// A package has one node of a name, whatever its kind.
		return jinja.Undefined{Name: id, Owner: jinja.NewDict()}
	}
	return nil
}

func (c *context) inputNode(listed scenario.Input, relation Relation, name string) *graphPart {
	text := func(s string) jinja.Value { return jinja.String(s) }
	config := jinja.NewDict()
	for _, key := range []string{"database", "schema", "alias", "materialized"} {
		value, _ := listed.Config.Get(key)
		config.Set(key, python.FromJSON(value))
	}
	if IsNone(config.Get("materialized")) {
		config.Set("materialized", text("view"))
	}
	kind := keyText(config.Get("materialized"))
	if kind != "seed" && kind != "snapshot" {
		kind = "model"
	}
	owner, file := c.locate(listed.Path)
	return c.graphPartOf("node", dict(
		"name", text(NodeName(listed)), "resource_type", text(kind), "package_name", text(owner), "unique_id", text(kind+"."+name),
		"database", text(relation.Database), "schema", text(relation.Schema), "alias", text(relation.Identifier),
		"original_file_path", text(file), "config", c.graphPartOf("node.config", config),
	))
}

// graphPart is a dict of the graph's, of which only some members are known. Whatever needs the others is refused.
type graphPart struct {
	context *context
	name    string
	// member gives nil for what is not known, and Undefined for what is known to be absent.
	member func(string) jinja.Value
}

func (c *context) graphPartOf(name string, known *jinja.Dict) *graphPart {
	return &graphPart{c, name, known.Get}
}

func (*graphPart) TypeName() string { return "dict" }

func (*graphPart) Truth() bool { return true }

func (g *graphPart) ShortName() string { return g.name }

func (g *graphPart) Repr() string {
	text, _ := jinja.Repr(new(jinja.Thread), g.context.refuse(refuseGraph)) // A refusal reports itself.
	return text
}

func (g *graphPart) Iterate(t *jinja.Thread) jinja.Iterator {
	next, _ := jinja.Iterate(t, g.context.refuse(refuseGraph)) // Both kinds of refusal can be looped over.
	return next
}

func (g *graphPart) Attr(t *jinja.Thread, name string) (jinja.Value, error) {
	if name != "get" {
		return g.Index(t, jinja.String(name))
	}
	return jinja.NewFunction(name, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var key, fallback jinja.Value = nil, jinja.None
		if err := args.Unpack(name, "key", &key, "default?", &fallback); err != nil {
			return nil, err
		}
		found, err := g.Index(t, key)
		if _, absent := found.(jinja.Undefined); absent {
			return fallback, nil
		}
		return found, err
	}), nil
}

func (g *graphPart) Index(_ *jinja.Thread, key jinja.Value) (jinja.Value, error) {
	if found := g.member(keyText(key)); found != nil {
		return found, nil
	}
	return nil, refuseGraph()
}

// Contains cannot give a placeholder, so it guesses as one would, and says so.
func (g *graphPart) Contains(t *jinja.Thread, key jinja.Value) (bool, error) {
	found, err := g.Index(t, key)
	if err != nil && g.context.guesses() {
		c := g.context
		about := c.excuse(err, Describe(key)+" in "+g.name, diag.Place{}).About()
		return guesser{c}.Decide(jinja.Branch{About: about, Place: t.Place()}), nil
	}
	_, absent := found.(jinja.Undefined)
	return !absent, err
}

func (*graphPart) Filter(*jinja.Thread, string, jinja.Args) (jinja.Value, error) {
	return nil, refuseGraph()
}

func (*graphPart) Test(_ *jinja.Thread, name string, _ jinja.Args) (jinja.Value, error) {
	if hasWord("defined mapping undefined none string", name) {
		return jinja.Bool(name == "defined" || name == "mapping"), nil
	}
	return nil, refuseGraph()
}
