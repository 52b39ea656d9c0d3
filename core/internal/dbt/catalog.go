package dbt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

func (c *context) getRelation(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	if !c.executing() {
		return jinja.None, nil
	}
	var r Relation
	err := args.Unpack("get_relation", "database??", &r.Database, "schema", &r.Schema, "identifier", &r.Identifier)
	return c.find(r), err
}

func (c *context) alreadyExists(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	r := Relation{Database: c.Target.Database}
	err := args.Unpack("already_exists", "schema", &r.Schema, "name", &r.Identifier)
	return jinja.Bool(c.executing() && !IsNone(c.find(r))), err
}

func (c *context) loadRelation(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	relation, err := relationArgument("load_relation", args)
	if err != nil || !c.executing() {
		return jinja.None, err
	}
	return c.find(relation), nil
}

func (c *context) find(relation Relation) jinja.Value {
	relation = c.asListed(relation)
	ask := func(c *context, _ string) string {
		if relation == c.This {
			return string(c.build.existing)
		}
		return string(c.build.Table(relation).Kind)
	}
	kind := Kind(ask(c, ""))
	c.noteCatalog(string(kind), ask)
	if kind == Absent {
		c.assumeAbsent(relation)
		return jinja.None
	}
	// What comes from the catalog does not follow the project's quoting.
	found := c.relation(relation, kind)
	found.bare = c.bareParts(nil)
	return found
}

func (c *context) columnsInRelation(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	if !c.executing() {
		return jinja.NewList(), nil
	}
	relation, err := relationArgument("get_columns_in_relation", args)
	if err != nil {
		return nil, err
	}
	relation = c.asListed(relation)
	columns, err := c.build.connection.Columns(relation, c.build.Unfiltered)
	c.noteCatalog(spellData(columns, fmt.Sprint(err)), func(c *context, _ string) string {
		columns, err := c.build.connection.Columns(relation, c.build.Unfiltered)
		return spellData(columns, fmt.Sprint(err))
	})
	if err != nil {
		return nil, err
	}
	return c.columnList(c.build.describe(columns)), t.Charge(len(columns))
}

// asListed spells a relation as the model or its input does, if the warehouse takes it for that table.
func (c *context) asListed(relation Relation) Relation {
	relation.Database = cmp.Or(relation.Database, c.Target.Database)
	if c.SameTable(relation, c.This) {
		return c.This
	}
	if i := slices.IndexFunc(c.Inputs, func(input Input) bool { return c.SameTable(input.Relation, relation) }); i >= 0 {
		return c.Inputs[i].Relation
	}
	return relation
}

// assumeAbsent tells of a table that the scenario says nothing about. Those that dbt makes for the model are known to be absent.
func (c *context) assumeAbsent(relation Relation) {
	if name := relation.Path(); relation != c.This && !diag.HasPlaceholder(name) && !strings.HasPrefix(relation.Identifier, c.This.Identifier+"__dbt_") {
		c.Doubts.assume(name, Assumption{Code: "relation_absent", Name: name, Message: messages.New("missing.relation_absent", "name", name)})
	}
}

// schemaExists knows only the schemas that the model and its inputs are in.
func (c *context) schemaExists(_ *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var asked Relation
	if err := args.Unpack("check_schema_exists", "database??", &asked.Database, "schema", &asked.Schema); err != nil || !c.executing() {
		return jinja.False, err
	}
	holds := func(relation Relation) bool { return c.SameTable(asked.Named(relation.Identifier), relation) }
	if holds(c.This) || slices.ContainsFunc(c.Inputs, func(input Input) bool { return holds(input.Relation) }) {
		return jinja.True, nil
	}
	return nil, unsupported("adapter.check_schema_exists")
}

// columnsLacking is adapter.get_missing_columns: those of one relation that another lacks.
func (c *context) columnsLacking(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var relations [2]jinja.Value
	if err := args.Unpack("get_missing_columns", "from_relation", &relations[0], "to_relation", &relations[1]); err != nil {
		return nil, err
	}
	var columns [2][]jinja.Value
	for i, relation := range relations {
		list, err := c.columnsInRelation(t, jinja.Positional(relation))
		if err == nil {
			columns[i], err = jinja.Items(t, list)
		}
		if err != nil {
			return nil, err
		}
	}
	present := map[string]bool{}
	for _, item := range columns[1] {
		if column, ok := item.(*columnValue); ok {
			present[column.Name] = true
		}
	}
	return jinja.NewList(slices.DeleteFunc(columns[0], func(item jinja.Value) bool {
		column, ok := item.(*columnValue)
		return ok && present[column.Name]
	})...), nil
}

// relationOrNew is get_or_create_relation, which only names a relation and never creates one.
func (c *context) relationOrNew(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	var database, schema, identifier, kind jinja.Value
	if err := args.Unpack("get_or_create_relation", "database", &database, "schema", &schema, "identifier", &identifier, "type", &kind); err != nil {
		return nil, err
	}
	found, err := c.getRelation(t, jinja.Positional(database, schema, identifier))
	if err != nil || !IsNone(found) {
		return jinja.NewList(jinja.True, found), err
	}
	named, err := c.createRelation(t, jinja.Positional(database, schema, identifier, kind))
	return jinja.NewList(jinja.False, named), err
}

// wholeStar gives one placeholder for unknown columns, which says more than the package's loop over them, guessed through once.
func (c *context) wholeStar(star jinja.Value) jinja.Value {
	return packageMacro{jinja.NewFunction("star", func(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
		from := args.Keyword("from")
		if len(args.Positional) > 0 {
			from = args.Positional[0]
		}
		if _, isRelation := from.(*relationValue); isRelation && c.guesses() {
			if _, err := c.columnsInRelation(t, jinja.Positional(from)); diag.CodeOf(err) == NeedsColumns {
				return c.excuse(err, "get_columns_in_relation()", t.Place()), nil
			}
		}
		return jinja.Call(t, star, args)
	})}
}
