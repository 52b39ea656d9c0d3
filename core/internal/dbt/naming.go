package dbt

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/template/jinja"
)

// nameRelation names a node's relation, by the generate_*_name macros of its package, of the project or of dbt.
func (m *Model) nameRelation(s subject) (Relation, error) {
	s.relation = Relation{m.Target.Database, m.Target.Schema, s.name}
	naming := m.newContext(nil)
	owner, _ := m.locate(s.file)
	for i, key := range []string{"database", "schema", "alias"} {
		custom := s.config.Setting(key).Value
		text := m.defaultName(key, custom, s.name+versionSuffix(versionIn(s.properties)))
		if macro := naming.namingMacro("generate_"+key+"_name", owner); macro != nil {
			err := naming.persist(func(t *jinja.Thread) error {
				t.Lenient = false
				node := naming.unwatchedNode(s)
				// On these a macro may test for none, as dbt gives it the node itself and no dict.
				for _, key := range []string{"version", "latest_version", "group"} {
					node.Set(key, cmp.Or[jinja.Value](node.Get(key), jinja.None))
				}
				naming.watchNode(node)
				value, err := jinja.Call(t, macro, jinja.Positional(custom, node))
				if err == nil {
					text, err = textOrEmpty(t, value)
				}
				return err
			})
			if err != nil {
				return Relation{}, err
			}
		}
		*s.relation.parts()[i] = strip(text)
	}
	return s.relation, nil
}

// namingMacro also makes the macro's package the local one, as dbt does.
func (c *context) namingMacro(name, owner string) jinja.Value {
	for _, c.localPackage = range []string{owner, c.project.name} {
		if macro := c.supplied(c.localPackage, name); macro != nil {
			return macro
		}
	}
	order := c.project.searchOrders[ownPackage]
	if order == nil {
		order = []string{c.project.name}
	}
	if own := slices.Index(order, ownPackage); own >= 0 {
		order = order[:own]
	}
	return firstOf(order, func(owner string) jinja.Value {
		if len(c.project.packages[owner]) == 0 {
			return nil
		}
		return firstOf(c.Traits.variants(name), func(variant string) jinja.Value { return c.supplied(owner, variant) })
	})
}

func (m *Model) defaultName(key string, custom jinja.Value, name string) string {
	text, given := custom.(jinja.String)
	switch {
	case key == "database" && !given:
		return m.Target.Database
	case key == "schema" && !given:
		return m.Target.Schema
	case key == "schema":
		return m.Target.Schema + "_" + strip(string(text))
	case key == "alias" && text == "":
		return name
	}
	return strip(string(text))
}

// defaultNaming is dbt's own macro of that name, for a project's macro to fall back on.
func (c *context) defaultNaming(macro, key string) jinja.Value {
	return jinja.NewFunction(macro, func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		var custom, node jinja.Value = jinja.None, nil
		if err := args.Unpack(macro, "custom_"+key+"_name?", &custom, "node??", &node); err != nil {
			return nil, err
		}
		if macro == "generate_schema_name_for_env" {
			if text, given := custom.(jinja.String); given && c.Target.Name == "prod" {
				return jinja.String(strip(string(text))), nil
			}
			custom = jinja.None
		}
		if key != "alias" {
			return jinja.String(c.defaultName(key, custom, "")), nil
		}
		if node == nil {
			node = c.modelNode()
		}
		name, err := jinja.GetAttr(t, node, "name")
		if err != nil {
			return nil, err
		}
		alias := keyText(name)
		if version, err := jinja.GetAttr(t, node, "version"); err == nil && jinja.Truth(version) {
			alias += versionSuffix(version)
		}
		return jinja.String(c.defaultName(key, custom, alias)), nil
	})
}
